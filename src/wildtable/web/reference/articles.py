"""The reference's articles: each book's own topics, and the rest from the live rules and content."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template

from wildtable.core import shapes
from wildtable.core.actions import Verb, in_use
from wildtable.core.building.default_builder import builders
from wildtable.core.building.wording import entry_in_words
from wildtable.core.commands import TABLE_WORDS
from wildtable.core.game import Game
from wildtable.core.names import fold, keyword, titled
from wildtable.core.schema import fields_of
from wildtable.core.setup import Setup
from wildtable.store.files import parse_toml
from wildtable.table.help import explain


@dataclass
class Article:
    """One card of the reference page."""

    anchor: str
    title: str
    paragraphs: Sequence[str]
    usages: Sequence[str] = ()
    detail: str = ""  # a line of figures, such as a weapon's damage
    badge: str = ""
    see: Sequence[str] = ()  # the anchors of related articles


def chapters(game: Game, public: Setup) -> dict[str, list[Article]]:
    """Return the articles by their chapters' titles. What `game` has and `public` lacks is marked as secret."""
    setup = game.setup
    found = {f"{book.title} rules": list(_topics(setup, book.package)) for book in setup.books}
    found["Conditions"] = [
        Article(
            kind.name,
            kind.title,
            [kind.about, f"Ends: {kind.ending}"],
            badge="" if kind.name in public.conditions else "Secret",
        )
        for kind in sorted(setup.conditions.values(), key=lambda kind: kind.title)
        if kind.listed or kind.about
    ]
    found["Actions"] = _verbs(setup.creature_verbs)
    helps = {word: explain(game, word) for word in (*TABLE_WORDS, "rolls")}
    own = [Article(word, titled(word), [about.strip()], [usage]) for word, (*_, usage, about) in helps.items()]
    found["Designer’s commands"] = _verbs(setup.designer_verbs) + own
    found["House rules"] = list(_house_rules(setup))
    for kind in shapes.content_shapes(setup.books):
        title = titled(_plural(kind))
        if title not in found:  # the conditions that content defines are among the others
            found[title] = list(_content_articles(setup, public, kind))
    _settle_anchors([article for title in ("Conditions", "Actions") for article in found[title]], found)
    return {title: articles for title, articles in found.items() if articles}


def _plural(kind: str) -> str:
    if kind.endswith("s"):
        return kind
    return f"{kind[:-1]}ies" if kind.endswith("dy") else f"{kind}s"


def _topics(setup: Setup, package: str) -> Iterator[Article]:
    """Yield the topics in a book's `reference.toml`, where `$name` stands for a house rule's value."""
    source = files(package) / "reference.toml"
    values = {name: _in_words(value) for name, value in setup.house.items()}
    for topic in parse_toml(source.read_bytes(), source.name)["topic"] if source.is_file() else []:
        text = Template(topic["text"]).safe_substitute(values).strip()
        yield Article(f"topic-{keyword(topic['title'])}", topic["title"], text.split("\n\n"), see=topic.get("see", []))


def _verbs(verbs: dict[str, list[Verb]]) -> list[Article]:
    return [
        Article(
            name,
            titled(name),
            list(dict.fromkeys(verb.about for verb in reversed(in_use(forms)))),
            list(dict.fromkeys(verb.usage.line for verb in reversed(in_use(forms)))),
        )
        for name, forms in sorted(verbs.items())
    ]


def _house_rules(setup: Setup) -> Iterator[Article]:
    for name, field in fields_of(shapes.house_shapes(setup.books)).items():
        value, usual = _in_words(setup.house[name]), _in_words(field.default())
        about = [field.form.meta.get("description", "")]
        detail = value if value == usual else f"{value} (usually {usual})"
        yield Article(f"rule-{name}", titled(name), about, detail=detail, badge="" if value == usual else "Changed")


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _content_articles(setup: Setup, public: Setup, kind: str) -> Iterator[Article]:
    describers = [builder for builder in builders(setup, starting=False) if kind in builder.book.content]
    for entry in setup.entries(kind):
        if describers:
            details = [builder.summary(kind, entry) for builder in describers]
        else:
            details = [entry_in_words(shape, entry) for shape in shapes.sheet_shapes(setup.books)]
        yield Article(
            f"{kind}-{keyword(entry['name'])}",
            entry["name"],
            [entry.get("about", "")],
            detail="; ".join(filter(None, details)),
            badge="" if fold(entry["name"]) in public.content.get(kind, {}) else "Secret",
        )


def _settle_anchors(first: list[Article], found: dict[str, list[Article]]) -> None:
    """Make the anchors unique, with those in `first` keeping theirs, and drop links to what this scene lacks."""
    articles = list({id(each): each for each in first + [a for chapter in found.values() for a in chapter]}.values())
    taken: set[str] = set()
    for article in articles:
        while article.anchor in taken:
            article.anchor += "-"
        taken.add(article.anchor)
    for article in articles:
        article.see = [anchor for anchor in article.see if anchor in taken]
