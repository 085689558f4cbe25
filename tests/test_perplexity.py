import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teachbs_lsp import CausalModel, NgramModel, SettingsError, masked_model, perplexity, score

TRAINING = ["The cat sat.", "The dog sat.", "A cat ran."]


@pytest.fixture(scope="module")
def causal(models):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHBS_CACHE_DIR", str(models.parent))
        return CausalModel()


def test_reference_perplexities(cli, write):
    path = write("a.txt", "It is sunny outside\n\nIt is sunny banana tree\n\nIt is sunny soiupt;mkj ldfosim\n")
    (file,) = cli("perplexity", "--format=json", path).files
    sentences = file["sentences"]
    assert [sentence["perplexity"] for sentence in sentences] == pytest.approx([297.9, 3008.7, 7435.7], rel=1e-3)
    assert (file["vocabulary"], file["baselines"]["uniform"], sentences[0]["tokens"]) == (50257, 50257, 4)
    assert file["cross_entropy"] == pytest.approx(
        sum(s["cross_entropy"] * s["tokens"] for s in sentences) / file["tokens"]
    )


def test_context_carries_across_sentences_in_a_file_of_any_length(causal):
    text = "The purple walrus sings at dawn. " * 160
    carried = perplexity(text, CausalModel(context=256))
    assert carried.tokens > 1024
    assert carried.sentences[0].perplexity == pytest.approx(perplexity(text[:32], causal).perplexity, rel=1e-3)
    assert carried.sentences[-1].perplexity < carried.sentences[0].perplexity / 50
    with pytest.raises(SettingsError, match="from 1 to 1024"):
        CausalModel(context=5000)


def test_causal_distribution_and_samples(causal):
    assert math.fsum(causal.distribution("It is")) == pytest.approx(1, abs=1e-3)
    first, again, other = (list(causal.sample("It is", seed=seed, max_tokens=6)) for seed in (1, 1, 2))
    assert first == again != other


def test_laplace_smoothing_by_hand():
    model = NgramModel(TRAINING, order=2, kappa=0.5)
    assert model.vocabulary_size == 8
    assert model.probability("cat", ["the"]) == (1 + 0.5) / (2 + 0.5 * 8)
    assert perplexity("The yak.", model).perplexity == pytest.approx((2.5 / 7 * 0.5 / 6 * 0.5 / 4) ** (-1 / 3))


@given(
    st.integers(1, 5),
    st.sampled_from([0, 0.01, 1, 50]),
    st.lists(st.sampled_from(["the", "cat", "sat", "yak"]), max_size=6),
)
def test_every_distribution_sums_to_one(order, kappa, history):
    assert math.fsum(NgramModel(TRAINING, order, kappa).distribution(history).values()) == pytest.approx(1)


def test_identities():
    assert perplexity("The cat ran.", NgramModel(TRAINING, kappa=1e9)).perplexity == pytest.approx(8)
    perfect = NgramModel(["The cat sat."], order=2, kappa=0)
    assert perplexity("The cat sat.", perfect).perplexity == 1
    assert perplexity("The sat.", perfect).perplexity == math.inf
    assert list(perfect.sample(seed=0)) == ["the", "cat", "sat"]


def test_ngram_samples_are_seeded():
    first, again, other = ([list(NgramModel(TRAINING).sample(seed=s + n)) for n in range(5)] for s in (0, 0, 9))
    assert first == again != other


def test_infinity_is_valid_json_and_the_baselines_are_shown(cli, write):
    arguments = ("perplexity", write("a.txt", "The sat."), "--train", write("b.txt", "The cat sat."), "--kappa=0")
    (file,) = cli(*arguments, "--format=json").files
    assert float(file["perplexity"]) == math.inf
    assert file["baselines"] == {"uniform": 5, "unigram": pytest.approx(4)}
    out = cli(*arguments).out
    assert all(phrase in out for phrase in ("uniform baseline", "unigram baseline", "do not compare"))


def test_pseudo_perplexity(cli, write):
    text = "It is sunny outside."
    losses = [word.loss for word in score(text).sentences[0].words]
    assert perplexity(text, masked_model()).cross_entropy == pytest.approx(sum(losses) / 4)
    assert "pseudo-perplexity" in cli("perplexity", "--kind=masked", write("a.txt", text)).out


@pytest.mark.parametrize(
    "flags",
    [
        ("--kind=ngram",),
        ("--kind=masked", "--order=2"),
        ("--train=a.txt", "--order=0"),
        ("--train=a.txt", "--kappa=-1"),
    ],
)
def test_wrong_flags(cli, write, flags):
    result = cli("perplexity", write("a.txt", "Hello."), *flags)
    assert (result.status, result.err.count("\n")) == (2, 1)
