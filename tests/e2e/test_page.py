"""The page of `solve --html`, in a real browser."""
import os
import shutil

import pytest

from harness import JOBS

# For each family: a deal, and how the places that are not empty are described once it is won.
WINS = {
    "freecell": (["--game=freecell", "--seed=617"], ["King"] * 4),
    "klondike": (["--game=klondike", "--seed=2"], ["King"] * 4),
    "spider": (["--game=spider", "--seed=2"], ["King"] * 8),
    "golf": (["--game=golf", "--seed=1"], ["Hole"]),
    "pyramid": (["--game=pyramid", "--seed=1", "--set=rules.leftovers=false"], []),
    "aces-up": (["--game=aces-up", "--seed=2"], None),
    "gaps": (["--game=gaps-basic-variant", "--seed=1"], ["place"] * 48),
    "accordion": (["--game=accordion", "--seed=1"], ["1: "]),
    "indefatigable": (["--game=indefatigable", "--seed=1"], ["King"] * 4),
    "four-kings": (["--game=four-kings", "--seed=1"], ["King"] * 4),
    "peg": (["--board=english", "--finish=d4"], ["d4: peg"]),
}


@pytest.fixture(scope="module")
def browser():
    is_installed_by_tests = os.geteuid() == 0 and shutil.which("apt-get") and "PATIENCE_PYTHON" not in os.environ
    if not is_installed_by_tests:
        pytest.importorskip("selenium", reason="the page's tests need selenium, which ./test.sh installs for root")
        if not shutil.which("chromedriver"):
            pytest.skip("the page's tests need chromium and chromium-driver, which ./test.sh installs for root")
    from selenium import webdriver
    options = webdriver.ChromeOptions()
    options.ignore_local_proxy_environment_variables()
    for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                               {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        yield driver


class Page:
    def __init__(self, browser, patience, *deal):
        self.answer = patience.json("solve", *deal, "--html=page.html")
        self.browser, self.path = browser, patience.folder / "page.html"
        browser.get(self.path.as_uri())

    def value(self, script):
        return self.browser.execute_script("return " + script)

    def each(self, selector, value="textContent"):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(item => item.{value})")

    def places(self):
        return [label for label in self.each(".stack", "ariaLabel") if not label.endswith("empty")]

    def press(self, *names):
        from selenium.webdriver import ActionChains, Keys
        ActionChains(self.browser).send_keys(*(getattr(Keys, name) for name in names)).perform()
        return self.each("#status")[0]


def in_browser(test):
    return pytest.mark.heavy(pytest.mark.xdist_group("browser")(test))


@in_browser
@pytest.mark.parametrize("family", WINS)
def test_stepping_to_the_end_shows_the_won_position(browser, patience, family):
    deal, end = WINS[family]
    page = Page(browser, patience, *deal)
    start, moves = page.places(), page.each("#line span")
    assert page.each(".moving") or moves[0] == "redeal"
    assert page.each("#status") == [f"Move 1 of {len(moves)}: {moves[0]}"]
    assert page.value("document.documentElement.scrollWidth <= innerWidth") and page.path.stat().st_size < 1_000_000
    assert page.press(*["RIGHT"] * len(moves)) == "Won."
    if end is None:
        assert [card[:3] for card in page.each(".card", "title")] == ["Ace"] * 4
    else:
        assert len(page.places()) == len(end) and all(word in place for word, place in zip(end, page.places()))
    page.press("HOME")
    assert page.places() == start and browser.get_log("browser") == []


@in_browser
def test_buttons_keys_and_the_slider_all_step(browser, patience):
    page = Page(browser, patience, *WINS["freecell"][0])
    first, second, *rest = page.answer["moves"]
    assert page.each(".moving") == ["J♡"] and first == "JH-cell"
    assert page.each(".target", "ariaLabel") == ["C1: empty"]
    assert page.press("TAB", "TAB", "TAB", "ENTER").endswith(second)
    assert page.press("TAB", "SPACE") == "Won."
    assert page.press("TAB", "LEFT").endswith(rest[-1])
    browser.find_element("id", "first").click()
    browser.find_element("id", "slider").click()
    assert abs(int(page.each("#status")[0].split()[1]) - len(rest) / 2) < 6


@in_browser
def test_a_loss_shows_the_cards_that_block_one_another_in_the_dark_too(browser, patience):
    page = Page(browser, patience, "--game=klondike", "--seed=15")
    assert sorted(title.split(" (")[0] for title in page.each(".blocker", "title")) == [
        "10 of spades", "Jack of spades", "Queen of diamonds", "Queen of hearts"]
    assert "The JS can never move" in page.each("#reason")[0]
    assert "✕" in page.value("getComputedStyle(document.querySelector('.blocker'), '::after').content")
    backgrounds = []
    for scheme in ("dark", "light"):
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        backgrounds.append(page.value("getComputedStyle(document.body).backgroundColor"))
    assert backgrounds == ["rgb(20, 24, 27)", "rgb(255, 255, 255)"]


@in_browser
def test_a_reviewed_game_opens_at_its_mistake(browser, patience):
    line = "d2-d4 d5-d3 d7-d5 b4-d4 d4-d6 f4-d4 c6-c4"
    page = Page(browser, patience, *WINS["peg"][0], "--play", line, "--review")
    assert page.each("#status") == ["Move 6 of 7, the mistake: f4-d4"]
    page.press("RIGHT")
    assert "lost, by complete search" in page.each("#reason")[0]


@in_browser
def test_a_users_text_stays_text(browser, patience):
    text = "</script><img src=x onerror=alert(1)><!--"
    patience.write("deal.toml", f"name = '{text}'\ngame = 'freecell'\nseeds.range = '617'")
    page = Page(browser, patience, "deal.toml")
    assert page.each("h1")[0].startswith(text) and page.each("img") == [] and page.press("END") == "Won."


@pytest.mark.parametrize("family", ["klondike", "pyramid", "indefatigable", "four-kings", "peg"])
def test_a_page_needs_no_other_file_and_replaces_only_a_page(patience, family):
    command = ["solve", *WINS[family][0], "--html", "page.html"]
    path = patience.write("page.html", "my notes")
    assert "--force" in patience.refusal(*command) and path.read_text() == "my notes"
    patience(*command, "--force")
    assert patience.json(*command)["html"] == "page.html"
    assert not any(sign in path.read_text() for sign in ("src=", "href=", "url(", "@import"))


def test_a_job_file_cannot_name_a_page_to_write(patience):
    patience.write("job.toml", (JOBS / "peg-triangle.toml").read_text() + "\n[desk]\nhtml = 'page.html'\n")
    assert "--html" in patience.refusal("solve", "job.toml") and not (patience.folder / "page.html").exists()
