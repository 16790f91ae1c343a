"""Summarizes a folder of articles on Spark workers that share one vocabulary file.

    medsum import vocabulary.db desc2026.gz
    spark-submit summarize_corpus.py vocabulary.db articles/ summaries/

The workers need the medsum package. The output is JSON lines: path, summary, error.
"""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import medsum
from pyspark import SparkFiles
from pyspark.sql import Row, SparkSession

# Spark already runs one task on each core.
OPTIONS = '{"method": "graph", "threads": 1}'


def summarize_partition(vocabulary: str, files: Iterable[Row]) -> Iterator[tuple[object, ...]]:
    import apsw  # Here, because Spark cannot pickle this module.

    # An immutable database takes no locks, so any number of workers can read it at once.
    location = Path(SparkFiles.get(vocabulary)).as_uri() + "?immutable=1"
    connection = apsw.Connection(location, apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI)
    medsum.load(connection)
    connection.execute("CREATE TEMP TABLE input (path, content)")
    connection.executemany(
        "INSERT INTO input VALUES (?, ?)", ((file.path, bytes(file.content)) for file in files)
    )
    yield from connection.execute(
        "SELECT * FROM summarize_each('SELECT path, content FROM input', ?)", [OPTIONS]
    )
    connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="Summarize a folder of articles on Spark.")
    parser.add_argument("vocabulary", type=Path, help="a database made by medsum import")
    parser.add_argument("articles", help="a folder, in any file system that Spark reads")
    parser.add_argument("output", help="a new folder for the summaries")
    arguments = parser.parse_args()

    spark = SparkSession.builder.appName("medsum").getOrCreate()
    spark.sparkContext.addFile(str(arguments.vocabulary.resolve()))
    files = spark.read.format("binaryFile").load(arguments.articles)
    summaries = files.rdd.mapPartitions(partial(summarize_partition, arguments.vocabulary.name))
    spark.createDataFrame(summaries, "path string, summary string, error string").write.json(
        arguments.output
    )


if __name__ == "__main__":
    main()
