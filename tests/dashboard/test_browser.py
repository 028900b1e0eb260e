import json

import psutil
import pytest
from records import AWKWARD, store, write_curves

from benchmarks import browser


def texts(selector):
    return f"[...document.querySelectorAll('{selector}')].map(element => element.textContent)"


@pytest.mark.skipif(not browser.CHROMIUM, reason="needs chromium on PATH")
def test_the_page_in_a_browser(runs):
    name = json.dumps(AWKWARD)
    with browser.chromium() as page, browser.dashboard(runs) as address:
        page.call("Page.navigate", url=address)
        assert page.wait(f"{texts('.scores .leader td')}.slice(0, 2).join()") == f"{AWKWARD},0.8100 ± 0.0141"

        page.click("Run")
        for selector in (".xtick text", ".legendtext", ".xtitle", "[data-testid=stDataFrame] td"):
            page.wait(f"{texts(selector)}.includes({name})")
        assert page.wait("document.querySelector('[data-testid=stMain] img').naturalWidth") == 8

        page.click("Curves")  # a run that starts now appears, and its curve grows, with no further click
        training = store(runs, "gat", [0.5], status="running")
        for scores in ([0.11, 0.22], [0.11, 0.22, 0.33]):
            write_curves(training, {0: scores})
            page.wait(f"document.querySelector('.js-plotly-plot').data.some(line => line.y.at(-1) == {scores[-1]})")

        assert not page.value(texts("[data-testid=stException]"))
        assert all(request.startswith((address, "data:", f"blob:{address}")) for request in page.requests)
        (server,) = [child for child in psutil.Process().children() if str(runs) in child.cmdline()]
        sockets = server.net_connections()
        assert sockets and {end.ip for one in sockets for end in (one.laddr, one.raddr) if end} == {"127.0.0.1"}
