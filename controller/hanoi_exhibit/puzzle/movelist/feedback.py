"""What a student is told, in English and in French."""

from hanoi_exhibit.errors import InputError

LANGUAGES = ("en", "fr")
_EXAMPLE = '--shape "Move disk {{disk}} from {{from}} to {{to}}"'
_PHRASES = {
    "read": (
        "Read {count} moves in the shape: {shape}",
        "{count} coups lus, de la forme : {shape}",
    ),
    "pegs": ("Pegs: {names}.", "Tours : {names}."),
    "disks": ("Disks: {disks}.", "Disques : {disks}."),
    "guessed": (
        "Disks: {disks}, judging by the moves (--disks sets it).",
        "Disques : {disks}, d'après les coups (--disks pour l'imposer).",
    ),
    "skipped": ("Skipped line {line}: {text}", "Ligne {line} ignorée : {text}"),
    "more": ("Skipped {count} more.", "{count} autres ignorées."),
    "illegal": (
        "Line {line}: move {number}, from {source} to {target}, is illegal: {why}.",
        "Ligne {line} : le coup {number}, de {source} vers {target}, est interdit : {why}.",
    ),
    "towers": ("The towers at that moment:", "Les tours à ce moment-là :"),
    "same-peg": ("a move needs two different pegs", "il faut deux tours différentes"),
    "empty-peg": ("peg {source} is empty", "la tour {source} est vide"),
    "on-smaller": (
        "disk {disks[0]} may not lie on the smaller disk {disks[1]}",
        "le disque {disks[0]} ne peut pas être posé sur le disque {disks[1]}, plus petit",
    ),
    "cyclic": (
        "a disk may only go on to the next peg round",
        "un disque ne peut aller que sur la tour suivante",
    ),
    "adjacent": (
        "a disk may only go to a neighbouring peg",
        "un disque ne peut aller que sur une tour voisine",
    ),
    "no-peg": (
        "the only pegs are {pegs} (--pegs gives more)",
        "les seules tours sont {pegs} (--pegs en ajoute)",
    ),
    "wrong-disk": (
        "it names disk {said}, but the top of {source} is disk {disk}",
        "il désigne le disque {said}, mais en haut de {source} se trouve le disque {disk}",
    ),
    "wrong-support": (
        "it is wrong about what the disk leaves, or lands on",
        "il se trompe sur ce que le disque quitte, ou sur ce qui le reçoit",
    ),
    "unfinished": (
        "Legal but unfinished, after {count} moves.",
        "Coups permis, mais la partie est inachevée après {count} coups.",
    ),
    "optimal": (
        "Solved in {count} moves, which is the best.",
        "Résolu en {count} coups : c'est le minimum.",
    ),
    "longer": (
        "Solved in {count} moves; {best} is the best",
        "Résolu en {count} coups ; le minimum est {best}",
    ),
    "detour": (
        ", and move {number} was the first detour (line {line})",
        ", et le premier détour est le coup {number} (ligne {line})",
    ),
    "unproven": (
        "Solved in {count} moves; the planner takes {best}, and the best is not proven.",
        "Résolu en {count} coups ; le programme en prend {best}, et le minimum n'est pas démontré.",
    ),
    "no-moves": (
        f"No moves were found. Say how one is written, like {_EXAMPLE}, and give unusual peg "
        "names with --names.",
        f"Aucun coup trouvé. Indiquez comment un coup s'écrit, comme {_EXAMPLE}, et donnez les "
        "noms de tours inhabituels avec --names.",
    ),
    "columns": (
        "Line {line} ({text}) can be read in more than one way. Say which part is which, like "
        '--shape "{{disk}} {{from}} {{to}}".',
        "La ligne {line} ({text}) peut se lire de plusieurs façons. Précisez le rôle de chaque "
        'partie, comme --shape "{{disk}} {{from}} {{to}}".',
    ),
    "disk-column": (
        "One column may be the disks, numbered wrongly, or something else. Say which with --shape: "
        "{{disk}} for a disk, and {{}} for anything else.",
        "Une colonne donne peut-être les disques, mal numérotés, ou autre chose. Précisez-le avec "
        "--shape : {{disk}} pour un disque, et {{}} pour le reste.",
    ),
    "doubtful": (
        "Line {line} ({text}) may or may not be a move. Write it as the others are, or have it "
        f"skipped by giving their shape, like {_EXAMPLE}.",
        "La ligne {line} ({text}) est peut-être un coup. Écrivez-la comme les autres, ou faites-la "
        f"ignorer en donnant leur forme, comme {_EXAMPLE}.",
    ),
    "names": (
        "The pegs seem to be called {names}. Give their names from left to right, like --names "
        "red,green,blue; and --pegs if there are over 3.",
        "Les tours semblent s'appeler {names}. Donnez leurs noms de gauche à droite, comme --names "
        "rouge,vert,bleu ; et --pegs s'il y en a plus de 3.",
    ),
    "two-counts": (
        "The text speaks of {stated} disks, and the moves are those of {moved}. Give --disks.",
        "Le texte parle de {stated} disques, et les coups en déplacent {moved}. Précisez --disks.",
    ),
    "crashed": (
        "The program ended with an error. Mend that first.",
        "Le programme s'est terminé sur une erreur. Corrigez-la d'abord.",
    ),
    "bad-shape": (
        "--shape needs {{from}} and {{to}} once each. It may have {{disk}}, and up to 4 {{}}.",
        "--shape exige {{from}} et {{to}} une fois chacun. Il admet {{disk}}, et 4 {{}} au plus.",
    ),
    "no-match": (
        "No line has that shape. Copy one, and put {{from}} and {{to}} in it.",
        "Aucune ligne n'a cette forme. Copiez-en une, et placez-y {{from}} et {{to}}.",
    ),
    "too-large": (
        "The list is over {most} MB. Check that the recursion stops.",
        "La liste dépasse {most} Mo. Vérifiez que la récursivité s'arrête.",
    ),
    "too-many": (
        "The list has over {most} entries, or {kinds} wordings. Check that the recursion stops.",
        "La liste dépasse {most} entrées, ou {kinds} formulations. Vérifiez que la récursivité "
        "s'arrête.",
    ),
    "long-line": (
        "Line {line} has over {most} characters. Print one move a line.",
        "La ligne {line} dépasse {most} caractères. Écrivez un coup par ligne.",
    ),
    "deep": (
        "Brackets are nested {most} deep or more. Print a flat list.",
        "Les crochets sont imbriqués sur {most} niveaux ou plus. Écrivez une liste simple.",
    ),
}


def say(language: str, key: str, /, **facts: object) -> str:
    words = _PHRASES[key][LANGUAGES.index(language)].format(**facts)
    if facts.get("count") == 1:
        for plural, one in (("moves", "move"), ("coups lus", "coup lu"), ("coups", "coup")):
            words = words.replace(f"1 {plural}", f"1 {one}", 1)
    return words


class UnreadableError(InputError):
    """`final` if no other way of cutting the text up should be tried."""

    def __init__(self, reason: str, final: bool = False, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.reason, self.final = reason, final
