"""All that the reader knows of languages. Accents and case are ignored."""

import re
import unicodedata


def plain(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(plain, text.split()))


# The first peg, the middle or spare one, and the last.
PLACES = (
    _words("left gauche links linken linke izquierda izquierdo izq sinistra esquerda 左 first one"),
    _words(
        "middle mid center centre central centrale milieu mitte mittleren mittlere medio centro "
        "meio midden 中 second two"
    ),
    _words(
        "right droite droit rechts rechten rechte derecha derecho destra direita 右 third three"
    ),
)
ROLES = (
    _words(
        "source src start begin beg beginning origin orig init initial départ début origine origen "
        "origem inicio inicial fuente sorgente partenza quelle anfang startstab"
    ),
    _words(
        "aux auxiliary auxillary auxiliaire auxiliar ausiliario spare helper help temp tmp "
        "temporary temporaire temporal buffer store storage extra other via using intermediate "
        "inter intermédiaire intermedio intermedia pivot pivote transit work "
        "appoggio hilf hilfe ablage hilfsstab"
    ),
    _words(
        "destination dest dst target end goal finish final fin arrivée cible but destino objetivo "
        "destinazione arrivo ziel ende zielstab"
    ),
)
PEG_WORDS = frozenset().union(*PLACES, *ROLES)
# Letters in their order, then the initials of places and roles.
ALPHABETS = re.findall(
    r"\w+", "abcdefgh xyz pqr lmr lcr gmd gcd icd sad std shd sid sat sht oad dia sae ste sme smd"
)

FROM = _words(
    "from off de du depuis von desde da van 从 從 source src origin origine origen start départ"
)
TO = _words(
    "to on onto into vers sur nach zu zum auf hacia hasta al para naar 到 至 target destination "
    "dest dst destino end arrivée cible"
) | {"→"}
DISK = _words("disk disc disque disco scheibe ring plate anneau palet schijf диск 盘 盤")
DISK_AFTER = _words("盘 盤")  # may follow its number
HEIGHT = _words("height hauteur altura höhe")
NUMBERED = _words("n no nr num number numéro número size taille")
DISKS = _words(
    "disks discs disques discos dischi scheiben rings anneaux schijven plates palets étages"
)
TITLE = DISKS | _words(
    "hanoi solution solución solving solve solved total moves steps coups déplacements mouvements "
    "movimientos züge time temps seconds goal objectif done"
)
PEG_NOUNS = _words(
    "peg rod tower pole post stack pile pillar needle column tour tige piquet pilier poteau pic "
    "colonne torre poste varilla palo piolo pino haste stab turm stapel toren"
)
STEPS = _words("step move turn state étape coup déplacement mouvement état paso passo schritt zug")
GAMES = _words("game partie test case example exemple essai juego partida spiel")
# With these, a number of disks is a limit or a tally, and not the size of the game.
NOT_A_SIZE = _words(
    "max maximum min most least up between entre jusqu moved left remaining déplacés restants "
    "reste movidos bewegt"
)
# These come and go with a noun's gender or a number's last digit.
NOISE = _words("the la le el il der die den dem st nd rd th er ère ème")
SAME = {"du": "de", "del": "de", "vom": "von", "zum": "zu", "zur": "zu", "au": "→", "à": "→"}

_CHINESE = {"左边": "左", "中间": "中", "中央": "中", "右边": "右"}
_CHINESE |= {"起始": " source ", "辅助": " spare ", "目标": " target "}
_UNSPACED = r"\u2e80-\u9fff\uac00-\ud7af"  # Chinese, Japanese and Korean

_TOKEN = re.compile(
    r"#|<[-=]|←"  # a number's place, and arrows that point back
    r"|\b[A-H](?=[A-H]\b)|(?<=\b[A-H])[A-H]\b"  # AC
    rf"|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+"
)


def tokens(wording: str) -> list[str]:
    """Its words, without punctuation. A single letter keeps its case."""
    text = re.sub(r"\b[dl]['’](?=\w\w)", " ", _unmangled(wording))  # noqa: RUF001
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text))  # toPeg, rodA
    text = re.sub("|".join(_CHINESE), lambda name: _CHINESE[name[0]], text)
    found = (SAME.get(word.lower(), word) for word in _TOKEN.findall(text))
    words = ("←" if w[0] == "<" else w if len(w) == 1 and w.isascii() else plain(w) for w in found)
    return [word for word in words if word not in NOISE]


def _unmangled(text: str) -> str:
    """PowerShell's > reads a program's UTF-8 in the console's code page."""
    for code_page in ("cp850", "cp437", "cp1252"):
        try:
            return text.encode(code_page).decode()
        except UnicodeError:
            continue
    return text
