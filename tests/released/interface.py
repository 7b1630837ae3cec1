"""Describes the public interface of the installed hitlbench. As a script, it prints that."""

import inspect
import json
from importlib import import_module
from itertools import count

import click

# The guard calls these by position, with objects that are not public.
HOOKS = ("start", "open", "renew")


def parameters(function):
    return [
        f"{each.kind.name.lower()} {each.name}" + ("" if each.default is each.empty else "=")
        for each in inspect.signature(function).parameters.values()
    ]


def functions():
    """The parameters of each exported function, class and method; none for other names."""
    found = {}
    for module in map(import_module, ("hitlbench.plugin", "hitlbench_shim")):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            is_class = inspect.isclass(value) and value.__module__ != "builtins"
            is_record = is_class and not issubclass(value, BaseException)
            found[path] = parameters(value) if is_record or inspect.isfunction(value) else []
            for member, held in inspect.getmembers(value) if is_record else ():
                if not member.startswith("_") and member not in HOOKS:
                    found[f"{path}.{member}"] = parameters(held) if inspect.isfunction(held) else []
    return found


def commands():
    """Each command's flags and arguments."""
    main = import_module("hitlbench.cli").main
    context = click.Context(main)
    found = {}
    for name in main.list_commands(context):
        flags = found[name] = {}
        position = count(1)
        for each in main.get_command(context, name).params:
            is_option = isinstance(each, click.Option)
            for word in (*each.opts, *each.secondary_opts) if is_option else [f"#{next(position)}"]:
                flags[word] = {
                    "takes": 0 if is_option and (each.is_flag or each.count) else each.nargs,
                    "repeats": each.multiple,
                    "required": each.required,
                    "choices": list(getattr(each.type, "choices", ())),
                }
    return found


if __name__ == "__main__":
    lines = [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in (functions() | commands()).items()]
    print("{\n" + ",\n".join(lines) + "\n}")
