from campaign.report.parts import divisions


def test_length_bands_follow_the_mean_of_the_references(compare):
    references = [["a " * n, "a " * (n + 2)] for n in range(1, 13)]
    comparison = compare(references, {"a": ["a"] * 12})
    length, genre, document = divisions(comparison.test_set, comparison.protocol)
    assert list(length.parts) == ["2–3", "4–5", "6–7", "8–9", "10–11", "12–13"]
    assert length.parts["4–5"] == [2, 3]
    assert genre.parts["blog"] == document.parts["second"] == [1, 3, 5, 7, 9, 11]


def test_a_single_document_is_no_division(compare):
    comparison = compare([["a b"]], {"a": ["a"]})
    (length,) = divisions(comparison.test_set, comparison.protocol)
    assert length.parts == {"2": [0]}
