"""Refusals and warnings follow the request's language, however the request comes in."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

import onus_solo
from tests.reading.samples import PROFILE, duel, encoded, unit
from tests.support.server import COMMAND, clean_environment, running_server

SPANISH = {"Accept-Language": "es-ES,es;q=0.9"}
HEADER = "Nombre;Tipo;Impactar;Herir;Defensa;Armadura;Puntos de vida;Mov"
HASTATI = "Hastati;infantería;3;3;6;5;6;3"
NO_LIFE = {
    "en": 'Unit "a1" (Libios): `life` must be a whole number from 1 to 100, not 0.',
    "es": 'Unidad "a1" (Libios): `life` debe ser un número entero de 1 a 100, no 0.',
}


def words(answer):
    problem = answer.json()
    return problem["title"], problem["detail"]


@pytest.mark.parametrize(
    ("body", "header", "lang"),
    [
        ({}, "", "en"),
        ({}, "fr", "en"),
        ({}, "es", "es"),
        ({"lang": "es"}, "en", "es"),
        ({"lang": " ES"}, "en", "es"),
        ({"lang": "en"}, "es", "en"),
    ],
)
@pytest.mark.parametrize(
    "encode", [encoded, msgspec.msgpack.encode, lambda body: json.dumps(body).encode("utf-16")]
)
def test_the_bodys_language_outranks_the_headers(client, body, header, lang, encode):
    sent = encode(duel({"life": 0}, **body))
    answer = client.post("/v1/turn", content=sent, headers={"Accept-Language": header})
    title = {"en": "Invalid request", "es": "Petición no válida"}[lang]
    assert words(answer) == (title, NO_LIFE[lang])
    assert answer.json()["errors"] == [{"pointer": "#/board/units/0/life", "detail": NO_LIFE[lang]}]


@pytest.mark.parametrize("in_the_body", [True, False])
@pytest.mark.parametrize("crowd", [0, 70], ids=["inline", "in a helper process"])
def test_an_impossible_battle_is_refused_in_spanish(client, in_the_body, crowd):
    outside = {"at": {"x": 30.5, "y": 3, "facing": 0}}
    units = [unit("a1", **outside), unit("p1", general=True), unit("p2", general=True)]
    body = {"board": {"units": units + [unit(f"p{n + 3}") for n in range(crowd)]}}
    options = {"json": body | {"lang": "es"}} if in_the_body else {"json": body, "headers": SPANISH}
    answer = client.post("/v1/turn", **options)
    assert words(answer) == (
        "Petición imposible",
        'Unidad "p2": el General del jugador ya está con "p1". (y 1 más)',
    )
    assert "su centro (30,5; 3) queda fuera de la mesa" in answer.json()["errors"][1]["detail"]


def test_a_question_from_a_helper_process_has_a_spanish_title(client):
    units = [unit("a1"), *(unit(f"p{n}") for n in range(70))]
    body = {"board": {"units": units}, "table": {"ask": ["rolls"]}, "lang": "es"}
    assert words(client.post("/v1/turn", json=body))[0] == "Falta un dato"


def test_a_set_up_is_refused_in_spanish(client):
    body = {"board": {"units": [unit("p1")]}, "pool": [PROFILE | {"copies": 0}], "lang": "es"}
    assert words(client.post("/v1/setup", json=body)) == (
        "Petición imposible",
        "Entre las cartas de la IA no hay ninguna que pueda desplegar.",
    )


def test_repairs_are_named_in_spanish(client):
    sent = b"\xef\xbb\xbf" + encoded(duel({"life": "6"}, lang="es"))
    answer = client.post("/v1/turn", content=sent, headers={"Content-Type": "text/plain"})
    assert [warning["text"] for warning in answer.json()["warnings"]] == [
        'El tipo de contenido es "text/plain", y no el de JSON.',
        "Lo enviado empieza con una marca de orden de bytes (BOM).",
        '`life`: "6" se leyó como 6.',
    ]


@pytest.mark.parametrize(
    ("method", "path", "body", "title", "detail"),
    [
        ("POST", "/v1/turn", b'{"a" 1}', "Petición ilegible", "Faltan los dos puntos."),
        ("POST", "/v1/turn", b" " * 600_000, "Envío demasiado grande", "límite de 512 KiB"),
        ("GET", "/v1/nothing", b"", "No encontrado", "No hay nada"),
        ("GET", "/v1/turn", b"", "Método no permitido", "admite los métodos"),
        ("GET", f"/v1/sessions/{'x' * 22}", b"", "Batalla desconocida", "haya caducado"),
    ],
    ids=["syntax", "size", "path", "method", "session"],
)
def test_what_has_no_body_to_go_by_follows_the_header(client, method, path, body, title, detail):
    said = words(client.request(method, path, content=body, headers=SPANISH))
    assert said[0] == title
    assert detail in said[1]


def test_a_sessions_correction_is_refused_in_spanish(client):
    game = client.post("/v1/sessions", json=duel()).json()["id"]
    patch = {"ranged": {"hit": 1, "wound": 1, "short": 1}}
    answer = client.patch(f"/v1/sessions/{game}/units/a1", json=patch, headers=SPANISH)
    assert words(answer) == ("Petición imposible", "`ranged.long` es obligatorio, y falta.")


def test_the_guards_speak_spanish_and_the_document_never_does(client):
    with running_server(ONUS_API_KEYS="k" * 32) as server, server.client(headers=SPANISH) as other:
        assert other.get("/openapi.json").json() == client.get("/openapi.json").json()
        assert words(other.get("/v1/cards"))[0] == "Hace falta una clave"
        foreign = other.post("/v1/turn", headers={"Origin": "http://other.example"})
        assert words(foreign)[1].startswith("Las páginas de http://other.example no pueden")


def test_no_request_takes_its_language_from_another(server):
    def run(lang):
        with server.client() as client:
            for _ in range(10):
                client.post("/v1/turn", json=duel(lang="es"))
                sent = encoded(duel({"life": 0})).ljust(70_000)  # so that a thread reads it
                answer = client.post("/v1/turn", content=sent, headers={"Accept-Language": lang})
                yield answer.json()["detail"]

    with ThreadPoolExecutor(2) as pool:
        said = list(pool.map(lambda lang: set(run(lang)), ["", "es"]))
    assert said == [{NO_LIFE["en"]}, {NO_LIFE["es"]}]


@pytest.mark.parametrize(
    ("sheet", "detail"),
    [
        (
            f"{HEADER}\nHastati;infantería;3;3;6;5;0;3",
            'Fila 2 (Hastati), columna G ("Puntos de vida"): debe ser un número entero de 1 a 100,'
            " no 0.",
        ),
        (
            f"{HEADER}\nHastati;carro;3;3;6;5;6;3",
            'Fila 2 (Hastati), columna B ("Tipo"): debe ser infantería, caballería o elefante,'
            ' no "carro".',
        ),
        (
            f"{HEADER.replace('Armadura', 'Armadrua')}\n{HASTATI}",
            'Fila 1, columna "armadura": falta en los encabezados. ¿Es "Armadrua"?',
        ),
        (
            f"{HEADER};Corto;Largo;Disparo herir\n{HASTATI};1;2;3",
            'Fila 2 (Hastati), columna "impactar a distancia": no tiene valor, y un ataque a'
            " distancia necesita impactar a distancia, Disparo herir, Corto y Largo.",
        ),
        (HEADER, "La fila 1 es la de encabezados, y no hay ninguna unidad debajo."),
        (
            "%PDF-1.7",
            "Lo enviado es un PDF. Envía una hoja de cálculo guardada como libro de Excel (.xlsx)"
            " o como CSV.",
        ),
    ],
)
def test_a_spreadsheets_fault_names_the_heading_that_was_typed(client, sheet, detail):
    assert words(client.post("/v1/rosters/import", content=sheet, headers=SPANISH))[1] == detail


def test_a_spreadsheets_warnings_are_in_spanish(client):
    rows = f"{HASTATI};8;Picas (+13 impactar), Veteranos\n" + f"{HASTATI};8;\n" * 100 + "Total"
    sheet = f"{HEADER};Morral;Rasgos\n{rows}"
    answer = client.post("/v1/rosters/import", content=sheet, headers=SPANISH)
    place = 'Fila 2 (Hastati), columna J ("Rasgos")'
    assert [warning["text"] for warning in answer.json()["warnings"]] == [
        'Se omitió la columna I: "Morral" no es un encabezado conocido. ¿Querías decir "moral"?',
        'Se omitió la fila 103: "Total" no es una unidad con sus valores.',
        f'{place}: se omitió "Picas (+13 impactar)": `impactar` debe ser un número entero de -12 a'
        " 12, no 13.",
        f'{place}: se omitió "Veteranos": no es un rasgo predefinido, ni un nombre con sus efectos.'
        " Los predefinidos son Falange, Muro de escudos, Cuadro y Embestida. Escribe los tuyos con"
        ' sus efectos entre paréntesis, como en "Tenaces (+1 moral)".',
    ]


@pytest.mark.parametrize(
    ("body", "flags", "lang"),
    [
        ({}, ["--lang", "es"], "es"),
        ({"lang": "es"}, [], "es"),
        ({"lang": "es"}, ["--lang=en"], "en"),
    ],
)
def test_the_commands_option_outranks_the_body(body, flags, lang):
    ended = subprocess.run(
        [*COMMAND, "turn", "-", *flags],
        input=encoded(duel({"life": 0}, **body)),
        capture_output=True,
        env=clean_environment(PYTHONIOENCODING="utf-8"),
    )
    assert ended.returncode == 1
    assert ended.stderr.decode().strip() == f"onus-solo: #/board/units/0/life: {NO_LIFE[lang]}"


def test_the_library_follows_the_requests_lang():
    with pytest.raises(onus_solo.InvalidRequest) as caught:
        onus_solo.read_body(encoded(duel({"life": 0}, lang="es")), onus_solo.Request)
    assert str(caught.value) == NO_LIFE["es"]

    for parts, text in (({"lang": "es"}, "mismo identificador"), ({}, "same id")):
        request = msgspec.convert(duel({"id": "p1"}, **parts), onus_solo.Request)
        with pytest.raises(onus_solo.ImpossibleRequest, match=text):
            onus_solo.play_turn(request)
