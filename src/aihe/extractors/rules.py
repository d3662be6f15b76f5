"""The `rules` baseline: Huber & Spiliopoulou's dependency rules (section 3.2.2) for the nouns that opinions describe.

The rules use the labels of each language's parser. The hybrid method takes its candidates from them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from aihe.extractors.parsed import ParsingTagger, group_consecutive, train
from aihe.text.syntax import Word

__all__ = ["RuleTagger", "find_candidates", "train"]  # The registry calls `train`, which `nouns` shares.


class _Step(NamedTuple):
    """A move through the parse, along one of `relations` to a word with one of `tags`. An empty tuple matches any."""

    direction: Literal["head", "dependent", "right"]  # right: any word of this subtree that follows the noun.
    relations: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # Universal or treebank-specific part-of-speech tags.


class _Grammar(NamedTuple):
    rules: tuple[tuple[_Step, ...], ...]  # A noun is a candidate if one of these paths starts at it.
    modifier_relations: tuple[str, ...]  # A noun in one of these relations to a candidate is part of its term.
    conjunct_relations: tuple[str, ...] = ()  # Nouns in these relations are all candidates, or none is.


_OPINION_TAGS = ("ADJ", "ADV", "MD")
_GRAMMARS = {
    "en": _Grammar(
        rules=(
            (_Step("dependent", ("amod", "advmod"), _OPINION_TAGS),),  # great sushi
            (_Step("head", ("nsubj", "nsubjpass")), _Step("right", tags=_OPINION_TAGS)),  # the sushi was great
            (_Step("head", ("dobj",), ("VB",)),),  # try the sushi
        ),
        modifier_relations=("compound", "nmod"),
        conjunct_relations=("conj",),
    ),
    "fi": _Grammar(
        rules=(
            (_Step("dependent", ("amod",), ("ADJ",)),),  # upea palvelu
            (_Step("head", ("nsubj:cop",)),),  # palvelu oli upea
            (_Step("dependent", ("cop",)),),  # se oli pettymys
        ),
        modifier_relations=("compound", "compound:nn", "flat:name", "nmod", "nmod:poss"),
    ),
}


class RuleTagger(ParsingTagger):
    """Tags every candidate of the rules as a term."""

    def find_terms(self, words: list[Word]) -> list[tuple[range, float | None]]:
        return [(term, None) for term in find_candidates(words, self.language)]


def find_candidates(words: list[Word], language: str) -> list[range]:
    """Return the index ranges of the noun phrases in the parsed sentence `words` that match a rule of `language`."""
    grammar, tree = _GRAMMARS[language], _DependencyTree(words)
    phrase_relations = grammar.modifier_relations + grammar.conjunct_relations
    term_indices: set[int] = set()
    for index, word in enumerate(words):
        if word.is_noun and any(tree.matches_rule(index, rule) for rule in grammar.rules):
            root = index
            while words[root].relation in grammar.conjunct_relations and words[words[root].head].is_noun:
                root = words[root].head
            term_indices.update(
                tree.list_subtree(root, lambda child: child.is_noun and child.relation in phrase_relations)
            )
    return group_consecutive(term_indices)


class _DependencyTree:
    """A parsed sentence. Its methods identify words by index."""

    def __init__(self, words: list[Word]) -> None:
        self._words = words
        self._dependents: dict[int, list[int]] = defaultdict(list)
        for index, word in enumerate(words):
            if word.head != index:
                self._dependents[word.head].append(index)

    def list_subtree(self, root: int, predicate: Callable[[Word], bool] = lambda _: True) -> list[int]:
        """Return `root` and the descendants that are reachable through words that satisfy `predicate`."""
        subtree = [root]
        for index in subtree:  # The list grows during this breadth-first traversal.
            subtree += [dependent for dependent in self._dependents[index] if predicate(self._words[dependent])]
        return subtree

    def matches_rule(self, noun: int, rule: tuple[_Step, ...]) -> bool:
        """Return whether all steps of `rule` can be taken, starting at `noun`."""
        frontier = {noun}
        for step in rule:
            frontier = {end for start in frontier for end in self._follow_step(noun, start, step)}
        return bool(frontier)

    def _follow_step(self, noun: int, start: int, step: _Step) -> Iterator[int]:
        if step.direction == "head":
            ends = [self._words[start].head]
        elif step.direction == "dependent":
            ends = self._dependents[start]
        else:
            ends = [index for index in self.list_subtree(start) if index > noun]
        for end in ends:
            word = self._words[end]
            relation = self._words[start].relation if step.direction == "head" else word.relation
            matches_relation = not step.relations or relation in step.relations
            matches_tag = not step.tags or word.pos in step.tags or word.tag in step.tags
            if matches_relation and matches_tag:
                yield end
