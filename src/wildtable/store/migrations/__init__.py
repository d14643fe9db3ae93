"""The steps that turn each format of the campaign file into the next. `campaign_format.STEPS` lists them in order.

A step that has been released is never changed. It works on SQL and plain JSON, and imports nothing from the rules,
which will go on changing after it is written.
"""
