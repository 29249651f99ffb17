"""Runs an export in the tool that it is for."""

import json
import os
import subprocess
import sys

_ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8"}
_REPLACE_ALL = r"""
const { script, text } = JSON.parse(require("fs").readFileSync(0, "utf8"));
let result = text;
for (const [, find, replace] of script.matchAll(/^Find: (.*)\nReplace: (.*)$/gm)) {
  result = result.replace(new RegExp(find, "gmu"), (...match) => {
    const groups = match.slice(0, -2);
    return replace.replace(/(\\[UL])?\$(&|\d\d?)|\$\$|\\./g, (token, style, name) => {
      if (!name) return { $$: "$", "\\n": "\n", "\\t": "\t", "\\\\": "\\" }[token];
      const [number, rest] = name === "&" ? [0, ""] : name < groups.length ? [name, ""] : [name[0], name[1]];
      const value = groups[number] ?? "";
      return (style === "\\U" ? value.toUpperCase() : style ? value.toLowerCase() : value) + rest;
    });
  });
}
process.stdout.write(result);
"""


def run_export(dialect, script, text, folder):
    path, data = folder / "script", text.encode(errors="surrogateescape")
    path.write_bytes(script.encode(errors="surrogateescape"))
    if dialect == "vim":
        (folder / "text").write_bytes(data)
        settings = "set encoding=utf-8 nofixendofline gdefault nomagic ignorecase"
        _run(
            [
                "vim",
                "-Nes",
                "-u",
                "NONE",
                "-i",
                "NONE",
                "-n",
                "--cmd",
                settings,
                "-S",
                path,
                "-c",
                "wq",
                folder / "text",
            ]
        )
        return (folder / "text").read_bytes().decode()
    if dialect == "vscode":
        return _run(["node", "-e", _REPLACE_ALL], json.dumps({"script": script, "text": text}).encode())
    return _run(
        {
            "perl": ["perl", "-p", path],
            "sed": ["sed", "-E", "-f", path],
            "python": [sys.executable, "-I", "-S", path],
        }[dialect],
        data,
    )


def _run(command, data=b""):
    done = subprocess.run(command, input=data, capture_output=True, env=_ENVIRONMENT, timeout=60)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode(errors="surrogateescape")
