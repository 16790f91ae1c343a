"""Plaza's Table 1 on test-bmc, by sql/plaza_table1.sql. Name another part to use that instead."""

import sqlite3
import sys

import numpy as np
from scipy.stats import wilcoxon

from tools.common import ROOT, connect_with_mesh, data, report


def print_table(database: sqlite3.Connection, query: str) -> None:
    cursor = database.execute(query)
    rows = [[column[0] for column in cursor.description], *([*map(str, row)] for row in cursor)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print()


def share_of_tests_that_match_scipy(database: sqlite3.Connection) -> float:
    def recalls(system: str, metric: str) -> list[float]:
        query = "SELECT recall FROM plaza_score WHERE system = ? AND metric = ? ORDER BY article_id"
        return [recall for (recall,) in database.execute(query, [system, metric])]

    matches = []
    for system, rival, metric, z in database.execute(
        "SELECT system, rival, metric, z FROM plaza_wilcoxon"
    ):
        gains = np.round(np.subtract(recalls(system, metric), recalls(rival, metric)), 12)
        matches.append(np.isclose(abs(wilcoxon(gains, method="approx").zstatistic), abs(z)))
    return float(np.mean(matches))


def main() -> None:
    part = sys.argv[1] if len(sys.argv) > 1 else "test-bmc"
    database = connect_with_mesh()
    database.execute("SELECT medsum_import(?)", [str(data() / "articles" / part)])
    database.executescript((ROOT / "sql" / "plaza_table1.sql").read_text())
    print_table(database, "SELECT * FROM plaza_table1 ORDER BY experiment DESC, r2 DESC")
    print_table(
        database,
        """SELECT system, rival, group_concat(printf('R-%s %+.2f', metric, z), ', ') AS significant
           FROM plaza_wilcoxon WHERE significant GROUP BY system, rival""",
    )
    print_table(database, "SELECT * FROM plaza_disagreement")

    recall = dict(database.execute("SELECT system, r2 FROM plaza_table1"))
    gain = 100 * (recall["fitted section weights"] / recall["lead"] - 1)
    checked = part == "test-bmc"
    report("graph, ROUGE-2 recall", recall["weighted"], floor=0.335 if checked else None)
    report("lead, ROUGE-2 recall", recall["lead"])
    report(
        "graph with fitted section weights, above lead", gain, "%", floor=10 if checked else None
    )
    report("Wilcoxon tests that match SciPy's", share_of_tests_that_match_scipy(database), floor=1)


if __name__ == "__main__":
    main()
