"""Write the man page and the bash completion from what the program says of itself.

Usage: from_help.py PROGRAM MAN_TEMPLATE COMPLETION_TEMPLATE MAN_PAGE COMPLETION
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Option:
    spellings: list[str]
    argument: str
    description: str


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    operands: str
    options: list[Option]
    examples: list[str]


def ask(program: str, *args: str) -> str:
    return subprocess.check_output([os.path.abspath(program), *args], encoding="utf-8")


def section(text: str, title: str) -> list[str]:
    """The indented lines under a heading. A help text that has lost it stops the build."""
    [body] = re.findall(rf"(?m)^{title}:\n((?:  .*\n)+)", text)
    return [line.strip() for line in body.splitlines()]


def read_command(program: str, name: str, summary: str) -> Command:
    text = ask(program, name, "--help")
    [usage] = section(text, "Usage")
    options = [
        Option([letter, word] if letter else [word], argument, description)
        for letter, word, argument, description in re.findall(
            r"(?m)^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.*)", text
        )
    ]
    return Command(name, summary, usage.partition("] ")[2], options, section(text, "Examples"))


def roff(text: str) -> str:
    escapes = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga"}
    return r"\&" + "".join(escapes.get(character, character) for character in text)


def manual_entry(command: Command) -> str:
    lines = [f".SS {command.name}", rf"\fBaleri2ccl {command.name}\fR [OPTION...] {roff(command.operands)}"]
    lines += [".PP", roff(command.summary) + "."]
    for option in command.options:
        argument = rf" \fI{roff(option.argument)}\fR" if option.argument else ""
        lines += [".TP", rf"\fB{roff(', '.join(option.spellings))}\fR{argument}", roff(option.description)]
    return "\n".join([*lines, ".PP", "Examples:", ".IP", ".EX", *map(roff, command.examples), ".EE"])


def completion_of(argument: str) -> str:
    """The shell statement that offers the values of an option."""
    if re.fullmatch(r"\w+(\|\w+)+", argument):
        return f"words='{argument.replace('|', ' ')}'"
    if argument.startswith("CODE"):
        return "words=$codes"
    return "return" if re.search("PATH|FILE|DIR|SCRIPT", argument) else "words="


def completion_cases(command: Command) -> list[str]:
    cases = [
        "|".join(f"'{command.name} {spelling}'" for spelling in option.spellings)
        + f") {completion_of(option.argument)} ;;"
        for option in command.options
        if option.argument
    ]
    names = " ".join(option.spellings[-1] for option in command.options)
    operand = "words=$codes" if "CODE" in command.operands else "return"
    return [*cases, f"'{command.name} '*) if [[ $word == -* ]]; then words='{names}'; else {operand}; fi ;;"]


def main(program: str, *paths: str) -> None:
    listed = [line.split(maxsplit=1) for line in section(ask(program, "--help"), "Commands")]
    commands = [read_command(program, name, summary) for name, summary in listed]
    fields = {
        "VERSION": ask(program, "--version").strip(),
        "ENTRIES": "\n".join(map(manual_entry, commands)),
        "COMMANDS": " ".join(command.name for command in commands),
        "CODES": " ".join(line.split()[0] for line in ask(program, "explain").splitlines()),
        "CASES": "\n    ".join(case for command in commands for case in completion_cases(command)),
    }
    for template, output in zip(paths[:2], paths[2:], strict=True):
        text = re.sub(r"@([A-Z]+)@", lambda field: fields[field[1]], Path(template).read_text())
        Path(output).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
