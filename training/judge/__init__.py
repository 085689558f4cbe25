"""What is fitted once the tagger is: judges, thresholds, sureness and the scores."""
