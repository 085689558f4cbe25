from marked import expect


def test_an_opinion_becomes_a_finding():
    expect("She [[go]] to school.", "grammar", "She goes to school.", noted=["She go{s-form} to school."])
