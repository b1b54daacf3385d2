"""Reading a message as a member would."""


def walk(components):
    for component in components or ():
        yield component
        yield from walk(component.get("components"))


def text_of(body):
    displays = [c["content"] for c in walk(body.get("components")) if c["type"] == 10]
    return "\n".join(filter(None, [body.get("content"), *displays]))


def buttons_of(body):
    return {c["label"]: c for c in walk(body.get("components")) if c["type"] == 2}


def mask_of(text):
    """The puzzle in a board's code block, without the spaces between letters."""
    block = text.split("```")[-2]
    return "".join(block.rstrip("\n").rpartition("\n\n")[2].split())
