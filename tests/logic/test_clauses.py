import pytest

from teachbs_lsp.models.tagging import may_be_broken


@pytest.mark.parametrize(
    ("units", "tags", "is_suspect"),
    [
        ("It rained , we left .", "PRP VBD OTHER PRP VBD OTHER", True),
        ("Because it rained .", "IN PRP VBD OTHER", True),
        ("The tall man .", "DT JJ NN OTHER", True),
        ("Can be used .", "MD VB VBN OTHER", True),
        ("Returns the sum .", "VBZ DT NN OTHER", False),
        ("Because it rained , we left .", "IN PRP VBD OTHER PRP VBD OTHER", False),
        ("Today , we left .", "NN OTHER PRP VBD OTHER", False),
        ("Close it .", "VB PRP OTHER", False),
        ("The tall man", "DT JJ NN", False),
    ],
)
def test_shapes_that_need_the_upper_layers(units, tags, is_suspect):
    assert may_be_broken(units.split(), tags.split()) is is_suspect
