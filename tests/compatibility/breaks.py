"""How a newer surface would break a program written against an older one. Additions do not."""

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old, new):
    schemas = _Schemas(old["schemas"], new["schemas"])
    found = [*_gone("type", old["schemas"], new["schemas"])]
    for kind, names in old["names"].items():
        found += _gone(kind, names, new["names"][kind])
    for name, before, now in _pairs(found, "route", old["operations"], new["operations"]):
        found += _operation(name, before, now, schemas)
    for name, before, now in _pairs(found, "command", old["commands"], new["commands"]):
        found += _inputs(f"{name}: flag", before, now)
    for name, before, now in _pairs(found, "export", old["exports"], new["exports"]):
        found += _inputs(f"{name}: parameter", before["parameters"], now["parameters"])
        found += _gone(f"{name}: base", before["bases"], now["bases"])
    return list(dict.fromkeys(found))


def _gone(what, old, new):
    return [f"{what} {name} is gone" for name in old if name not in new]


def _pairs(found, what, old, new):
    """What both have, by name. What only the old has is added to `found`."""
    found += _gone(what, old, new)
    return [(name, old[name], new[name]) for name in old if name in new]


def _inputs(what, old, new):
    """Flags and parameters."""
    found = [
        f"{what} {name} is now required"
        for name in new
        if new[name]["required"] and not old.get(name, {}).get("required")
    ]
    for name, before, now in _pairs(found, what, old, new):
        if now.get("choices"):
            found += _gone(f"{what} {name}: choice", before["choices"] or ["any"], now["choices"])
        if before.get("position") not in (None, now.get("position")):
            found.append(f"{what} {name} has moved")
    return found


def _operation(route, old, new, schemas):
    found = _gone(f"{route}: id", [old["id"]], [new["id"]])
    found += _inputs(f"{route}:", old["parameters"], new["parameters"])
    for name, before, now in _pairs(found, f"{route}:", old["parameters"], new["parameters"]):
        found += schemas.compare(f"{route}: {name}", before["schema"], now["schema"], sent=True)
    if new["body_required"] and not old["body_required"]:
        found.append(f"{route}: the body is now required")
    for _, before, now in _pairs(found, f"{route}: body as", old["body"], new["body"]):
        found += schemas.compare(route, before, now, sent=True)
    for status, before, now in _pairs(found, f"{route}: status", old["answers"], new["answers"]):
        where = f"{route} {status}"
        found += _gone(f"{where}: header", before["headers"], now["headers"])
        found += _gone(f"{where}: problem", before["problems"], now["problems"])
        for _, was, shape in _pairs(found, f"{where}: as", before["content"], now["content"]):
            found += schemas.compare(where, was, shape, sent=False)
    return found


class _Schemas:
    """What a client sends may only widen. What it receives keeps its type, and its fields."""

    def __init__(self, old, new):
        self._old, self._new = old, new
        self._compared = {}

    def compare(self, where, old, new, sent):
        if "anyOf" in old or "anyOf" in new:
            return self._alternatives(where, old, new, sent)
        found = _gone(f"{where}: keyword", old.get("known", ()), new.get("known", ()))
        if "default" in old and old["default"] != new.get("default"):
            found.append(f"{where}: the default is no longer {old['default']}")
        if "$ref" in old or "$ref" in new:
            return found + self._named(where, old, new, sent)
        narrow, wide = (old, new) if sent else (new, old)
        if (narrow.get("type"), wide.get("type")) != ("integer", "number"):
            found += _gone(f"{where}: type", [old.get("type")], [new.get("type")])
        if "items" in old and "items" in new:
            found += self.compare(f"{where}[]", old["items"], new["items"], sent)
        return found + self._fields(where, old, new, sent) + (_limits(where, old, new) * sent)

    def _named(self, where, old, new, sent):
        if old.get("$ref") != new.get("$ref"):
            return [f"{where} has another type"]
        name = old["$ref"].rpartition("/")[2]
        if (name, sent) not in self._compared and name in self._new:
            self._compared[name, sent] = self.compare(name, self._old[name], self._new[name], sent)
        return self._compared.get((name, sent), [])

    def _alternatives(self, where, old, new, sent):
        """Each shape that may travel needs one that takes it."""
        grid = [
            [self.compare(where, before, now, sent) for now in new.get("anyOf", [new])]
            for before in old.get("anyOf", [old])
        ]
        rows = grid if sent else zip(*grid, strict=True)
        return [fault for row in rows for fault in min(row, key=len)]

    def _fields(self, where, old, new, sent):
        found = []
        before, now = old.get("properties", {}), new.get("properties", {})
        for name, was, shape in _pairs(found, f"{where}: field", before, now):
            found += self.compare(f"{where}.{name}", was, shape, sent)
        was_required, required = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            return found + [f"{where}.{n} is now required" for n in sorted(required - was_required)]
        return found + [f"{where}.{n} may be missing" for n in sorted(was_required - required)]


def _limits(where, old, new):
    narrowed = [key for key in FLOORS if key in new and new[key] > old.get(key, float("-inf"))]
    narrowed += [key for key in CEILINGS if key in new and new[key] < old.get(key, float("inf"))]
    narrowed += [
        key
        for key in ("pattern", "const", "additionalProperties")
        if new.get(key) not in (None, old.get(key))
    ]
    if "enum" in new and not set(old.get("enum", [object()])) <= set(new["enum"]):
        narrowed.append("enum")
    return [f"{where}: {key} is narrower" for key in narrowed]
