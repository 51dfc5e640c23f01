"""Writes a large file to standard output, to measure `referent convert` in a small heap.

python3 bench/large_file.py array 2000 > big.json    # megabytes
"""

import itertools
import json
import sys

SENTENCE = "In {n} the council of Zürich met the mayor of Chicago to talk about trams, parks and the price of bread. "
FORMS = {"Zürich": "Q72", "Chicago": "Q1297"}


def document(n: int) -> tuple[str, list[tuple[int, int, str]]]:
    """Returns eight sentences, and their spans as (start, end, entity)."""
    sentence = SENTENCE.format(n=n)
    spans = [
        (i * len(sentence) + sentence.index(form), i * len(sentence) + sentence.index(form) + len(form), entity)
        for i in range(8)
        for form, entity in FORMS.items()
    ]
    return sentence * 8, spans


def doccano(n: int) -> str:
    text, spans = document(n)
    return json.dumps({"id": n, "text": text, "label": spans}, ensure_ascii=False)


def record(n: int) -> str:
    text = SENTENCE.format(n=n).replace("ü", "ue") * 16
    start = text.index("Chicago")
    return f'{{"id": {n}, "text": "{text}", "mentions": [{{"start": {start}, "end": {start + 7}, "entity": "Q1"}}]}}\n'


def rows(n: int) -> str:
    text, spans = document(n)
    return "".join(f'"{text}",{start},{end},{entity}\n' for start, end, entity in spans)


def tokens(n: int) -> str:
    words = SENTENCE.format(n=n).split()
    return "".join(f"{word} {'B-LOC' if word in FORMS else 'O'}\n" for word in words) + "\n"


def links(n: int) -> str:
    return SENTENCE.format(n=n).replace("Chicago", "[[Q1297|Chicago]]") * 8 + "\n"


# What comes first, each record, and what comes last. An array has no line break, and "line" is a single record.
KINDS = {
    "array": ("[", lambda n: ("," if n else "") + doccano(n), "]"),
    "records": ("", record, ""),
    "jsonl": ("", lambda n: doccano(n) + "\n", ""),
    "csv": ("text,start,end,entity\n", rows, ""),
    "conll": ("-DOCSTART- O\n\n", tokens, ""),
    "links": ("", links, ""),
    "line": ('{"text": "', lambda n: "x" * 1_000_000, '", "mentions": []}\n' + doccano(0) + "\n"),
}


def main() -> None:
    first, each, last = KINDS[sys.argv[1]]
    left = int(sys.argv[2]) * 1_000_000
    out = sys.stdout.buffer
    out.write(first.encode())
    for n in itertools.count():
        left -= out.write(each(n).encode())
        if left <= 0:
            break
    out.write(last.encode())
    print(f"{n + 1} records", file=sys.stderr)


if __name__ == "__main__":
    main()
