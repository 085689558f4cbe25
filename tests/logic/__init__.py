"""Tests that need no model. `made_up` stands in for the models, and `marked` reads marked-up text."""
