"""Making and growing characters. A book supplies its steps as data, from the `BUILDER` in its `builder.py`."""
