"""Tables 4 to 6 of Chachra et al., by sql/chachra_tables.sql. An argument names another part."""

import sys

from tools.common import ROOT, connect, data, report


def main() -> None:
    part = sys.argv[1] if len(sys.argv) > 1 else "test"
    database = connect()
    database.execute("SELECT medsum_import(?)", [str(data() / "articles" / part)])
    script = (ROOT / "sql" / "chachra_tables.sql").read_text()
    preparation, query = script.split(";\n\nWITH pair")
    database.executescript(preparation)
    recalls = {}
    print("Table, system: recall, precision, F1, sentences")
    for table, system, recall, *rest in database.execute(f"WITH pair{query}"):
        print(f"{table} {system:<32}", *(f"{value:8.2f}" for value in (recall, *rest)))
        recalls[system] = recall
    for model in ("simset", "biomedical"):
        gain = recalls[f"Hybrid MaxScore, {model}"] - max(recalls["HO"], recalls["KEA"])
        report(f"Hybrid's recall above the better baseline, {model}", gain, "points", floor=7)


if __name__ == "__main__":
    main()
