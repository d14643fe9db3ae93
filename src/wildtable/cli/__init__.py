"""The `wildtable` command."""
