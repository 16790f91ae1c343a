"""Fits the word-to-subject table of journal descriptor indexing (Humphrey et al. 2006).

Each text inherits the Broad Subject Terms of its journal. A stem's score for a subject is the
share of that subject's texts that use it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_matrix

from tools.common import articles, data, report
from tools.gold import table
from tools.train.matrices import read_matrix
from tools.train.programs import MODELS, extract
from tools.train.weights import write_weights

STEMS = 16_000  # Those in the most texts.
SUBJECTS_PER_STEM = 20
MIN_TEXTS_PER_SUBJECT = 10
# Texts added to each subject that use a stem at its overall rate, which steadies small subjects.
PRIOR_TEXTS = 20


def journal_key(name: str) -> str:
    return re.sub(r"^the|[^a-z]", "", name.split(" : ")[0].lower())


def labelled_texts() -> Iterator[tuple[bytes, list[str]]]:
    folder = data() / "gold" / "journals"
    for _, _, _, terms, title, abstract, *_ in table(folder / "citations.tsv"):
        if abstract and terms:
            yield f"{title} {abstract}".encode(), terms.split("|")

    subjects = defaultdict(list)
    for journal, subject in table(folder / "journal_subjects.tsv"):
        subjects[journal].append(subject)
    by_name = {
        journal_key(name): subjects[journal]
        for journal, abbreviation, title, *_ in table(folder / "journals.tsv")
        for name in (abbreviation, title)
    }
    for path in articles("train"):
        content = path.read_bytes()
        found = re.search(rb"<journal-title[^>]*>([^<]+)", content)
        if found and (labels := by_name.get(journal_key(found[1].decode().replace("&amp;", "")))):
            yield content, labels


def main() -> None:
    texts, labels = zip(*labelled_texts(), strict=True)
    folder = extract("jdi", texts)
    stems, columns = np.unique(read_matrix(folder / "stems"), return_inverse=True)
    starts = np.concatenate([[0], np.cumsum(read_matrix(folder / "sizes"), dtype=np.int64)])
    uses = csr_matrix((np.ones(len(columns), np.float32), columns, starts))
    kept = np.sort(np.argsort(-np.bincount(columns), kind="stable")[:STEMS])

    names = sorted({name for label in labels for name in label})
    membership = np.array([[name in label for name in names] for label in labels], np.float32)
    membership = membership[:, membership.sum(0) >= MIN_TEXTS_PER_SUBJECT]
    counts = uses[:, kept].T @ membership
    # Full texts use more stems than abstracts do, so a subject's size is its stems, not its texts.
    lengths = np.diff(starts)
    sizes = lengths @ membership / lengths.mean()
    overall = counts.sum(1, keepdims=True) / sizes.sum()
    scores = (counts + PRIOR_TEXTS * overall) / (sizes + PRIOR_TEXTS)

    # Only the strongest subjects are kept, by how far they stand above the rest.
    ranked = np.argsort(-scores, axis=1, kind="stable")[:, : SUBJECTS_PER_STEM + 1]
    strongest = np.take_along_axis(scores, ranked, axis=1)
    excess = (strongest[:, :-1] - strongest[:, -1:]) / np.linalg.norm(scores, axis=1)[:, None]
    write_weights(
        MODELS / "jdi.weights",
        {
            "stems": stems[kept].astype(np.uint32),
            "entries": np.dstack([ranked[:, :-1], np.round(255 * excess)]).astype(np.uint8),
        },
    )
    report("Texts with subjects", len(texts))
    report("  of which full articles", sum(text.lstrip().startswith(b"<") for text in texts))
    report("Subjects", membership.shape[1])


if __name__ == "__main__":
    main()
