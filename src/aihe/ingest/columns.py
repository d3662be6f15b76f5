"""Column aliases of each review field, and the layouts of known exports.

All names in this module are spelled as `normalize_column_name` returns them.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

# A nested review inherits the keys of its enclosing objects: a restaurant's with the first prefix, and those of any
# other wrapper with the second.
PARENT_PREFIX = "parent."
OUTER_PREFIX = "outer."

# Delimiters are retained, so that a line split at the wrong delimiter matches no alias.
_IGNORED_CHARACTERS_PATTERN = re.compile(r"\(\d[^()]*\)|[^\w,;|\t]|_")


def _split_aliases(**aliases_by_field: str) -> dict[str, list[str]]:
    return {field: aliases.split() for field, aliases in aliases_by_field.items()}


# In order of preference. A name must match in full, so `owner_answer`, `totalScore` and `scrapedAt` match nothing.
COLUMN_ALIASES = _split_aliases(
    text="""reviewtext reviewbody reviewfull fullreview reviewcontent reviewcomment originalreviewtext text texttext
        review commenttext comment reviews comments feedback customerreview customerfeedback guestreview guestcomment
        arvosteluteksti arvostelunteksti teksti arvostelu kommentti palaute arvio recensionstext recension omdome
        kommentar bewertungstext rezension texto resena comentario comentarios opinion texte avis commentaire tekst
        recensie opmerking testo recensione commento текстотзыва отзыв текст комментарии yorummetni yorum metin
        bewertung beoordeling content body snippet""",
    review_id="reviewid idreview arvosteluid id tunniste",
    restaurant_id="""restaurantid businessid bizid placeid placeinfoid googleid locationid storeid venueid
        ravintolaid searchparametersdataid searchparametersplaceid""",
    restaurant="""restaurantname restaurant businessname placename placeinfoname placeinfotitle locationname
        storename venuename itemreviewedname searchinformationbusiness business place venue ravintolannimi ravintola
        toimipaikka paikka restaurang restaurantnamn restaurante nombredelrestaurante nombrerestaurante nomdurestaurant
        etablissement restaurantnaam ristorante названиересторана ресторан заведение restoranadi restoran mekan""",
    date="""reviewdate dateofreview reviewdatetime reviewdatetimeutc reviewtimestamp reviewtime reviewedat
        publishedatdate publisheddate datepublished publishedat publishtime published isodate timecreated createtime
        posteddate dateposted postedat ratingdate arvostelupaiva arvostelunpaivamaara date paivamaara pvm paiva datum
        bewertungsdatum fecha fechaderesena datedelavis датаотзыва дата tarih data createdat created datetimeutc
        datetime timestamp time aika aikaleima""",
    rating="""reviewrating reviewratingratingvalue ratingreview reviewstars reviewscore userrating reviewerrating
        stars starrating rating ratingvalue bubblerating bubbles overallrating arvosana tahdet betyg stjarnor sterne
        valoracion puntuacion calificacion estrellas etoiles sterren cijfer waardering valutazione voto stelle оценка
        реитинг puan yildiz arvio bewertung beoordeling note nota score overall""",
    # Used only in deduplication, to distinguish two reviewers from one review in two exports.
    author="""reviewername authorname authortitle reviewer author username userusername reviewerdisplayname
        authorattributiondisplayname user userid arvostelija kirjoittaja nimimerkki autor auteur автор""",
)
# Aliases with other meanings too. They are accepted only if the column's values fit the field.
AMBIGUOUS_ALIASES = _split_aliases(
    restaurant="name title nimi namn nombre nom naam nome название",
    date="published data createdat created datetimeutc datetime timestamp time aika aikaleima",
    rating="arvio bewertung beoordeling note nota score overall",
)
# Additional aliases among the keys of a restaurant object that contains its reviews.
_PARENT_ALIASES = {"restaurant": [*AMBIGUOUS_ALIASES["restaurant"], "displaynametext", "key"], "restaurant_id": ["id"]}


class ExportLayout(NamedTuple):
    """The columns of a known export, which take precedence over `COLUMN_ALIASES`."""

    signatures: tuple[str, ...]  # a table matches if it has all the space-separated columns of any one signature
    columns: dict[str, list[str]]  # by field; each row uses the first of these columns that has a value
    month_first: bool = False


EXPORT_LAYOUTS = (
    # Google Takeout: a user's Maps reviews, in the current and the legacy format.
    ExportLayout(
        ("propertiesreviewtextpublished", "propertiesreviewcomment"),
        _split_aliases(
            text="propertiesreviewtextpublished propertiesreviewcomment",
            restaurant="propertieslocationname propertieslocationbusinessname",
            date="propertiesdate propertiespublished",
            rating="propertiesfivestarratingpublished propertiesstarrating",
        ),
    ),
    # Google Takeout: a Business Profile.
    ExportLayout(("starrating createtime name",), _split_aliases(review_id="name")),
    # Outscraper: `name` and `rating` describe the restaurant.
    ExportLayout(
        ("authortitle reviewtext", "reviewdatetimeutc"),
        _split_aliases(restaurant="name", date="reviewtimestamp reviewdatetimeutc"),
        month_first=True,
    ),
    # Apify's Google Maps scrapers: `name` is the reviewer and `title` the restaurant.
    ExportLayout(
        (
            "totalscore stars",
            "publishedatdate",
            "responsefromownertext",
            "title url stars name text",
            "title stars reviewurl",
        ),
        _split_aliases(restaurant="title", rating="stars rating", author="name"),
    ),
    # SerpApi and Google's Places API include a translation next to the original text.
    ExportLayout(("extractedsnippetoriginal",), _split_aliases(text="extractedsnippetoriginal snippet")),
    ExportLayout(("originaltexttext",), _split_aliases(text="originaltexttext texttext")),
)


@dataclass(frozen=True)
class ColumnNames:
    """The column names that the user specified. A field with an empty name is looked up by its aliases."""

    text: str = ""
    restaurant: str = ""
    date: str = ""
    rating: str = ""

    def get_override(self, field: str) -> str:
        """Return the column name that the user specified for `field`, or an empty string."""
        return getattr(self, field, "")

    def list_aliases(self, field: str) -> list[str]:
        """List the normalized column names that can contain `field`, in order of preference."""
        if override := self.get_override(field):
            # The parent's key comes first for a restaurant field: the `name` of a nested review is its reviewer.
            prefixes = (PARENT_PREFIX, "") if field in _PARENT_ALIASES else ("", PARENT_PREFIX)
            return [normalize_column_name(prefix + override) for prefix in (*prefixes, OUTER_PREFIX)]
        aliases = COLUMN_ALIASES[field]
        if field not in _PARENT_ALIASES:
            return aliases
        parent_aliases = [normalize_column_name(PARENT_PREFIX + alias) for alias in aliases + _PARENT_ALIASES[field]]
        outer_aliases = [normalize_column_name(OUTER_PREFIX + alias) for alias in aliases]
        return aliases + parent_aliases + outer_aliases

    def get_field(self, column_name: str) -> str | None:
        """Return the field that `column_name` can contain. Readers skip the columns for which this is None."""
        return self._field_by_alias.get(normalize_column_name(column_name))

    @cached_property
    def _field_by_alias(self) -> dict[str, str]:
        groups = [*(layout.columns for layout in EXPORT_LAYOUTS), AMBIGUOUS_ALIASES]
        fields = {alias: field for group in groups for field, aliases in group.items() for alias in aliases}
        if self.text:
            fields = {alias: field for alias, field in fields.items() if field != "text"}
        # Reversed, so that an alias of two fields maps to the earlier one.
        return fields | {alias: field for field in reversed(COLUMN_ALIASES) for alias in self.list_aliases(field)}


@lru_cache(maxsize=10_000)
def normalize_column_name(name: str) -> str:
    """Return `name` in lowercase without accents, spaces or punctuation, or unchanged if nothing would remain."""
    decomposed = unicodedata.normalize("NFKD", name[:200].strip().casefold().replace("ı", "i"))
    return _IGNORED_CHARACTERS_PATTERN.sub("", decomposed) or name
