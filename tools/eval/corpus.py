"""Every article imports and gets a summary, by both main methods, with no markup in it."""

import json
import re
import sys

from tools.common import connect_with_mesh, data, report

PARTS = ["train", "dev", "test", "test-bmc", "no-abstract"]
MARKUP = re.compile(r"</[a-z][\w:-]*>|<[a-z][\w:-]*( [\w:-]+=\"[^\"]*\")+/?>|&(#\w+|[lg]t|amp);")


def main() -> None:
    database = connect_with_mesh()
    for part in PARTS:
        path = str(data() / "articles" / part)
        database.execute("""SELECT medsum_import(?, '{"strict":true}')""", [path])
    (stored,) = database.execute("SELECT count(*) FROM medsum_article").fetchone()
    report("Articles stored", stored, floor=5501)
    for method in ["learned", "graph"]:
        rows = database.execute(
            "SELECT * FROM summarize_each('SELECT key, article(id) FROM medsum_article', ?)",
            [json.dumps({"method": method})],
        )
        clean = 0
        for key, summary, error in rows:
            markup = MARKUP.search(summary or "")
            if summary and not markup:
                clean += 1
            else:
                print(key, error or markup or "no summary", file=sys.stderr)
        report(f"Summaries by {method}, free of markup", clean, floor=stored)


if __name__ == "__main__":
    main()
