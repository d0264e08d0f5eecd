"""A busy computer freezes the page during Run All, just as the widgets' scripts are loading."""

from playwright.sync_api import expect

from . import lab
from .test_never_false import IMPORTS, RATE

# Freeze the page for the first script that has these words, and then hold that script back.
STALL = """(words) => {
  const [MakeBlob, makeURL] = [Blob, URL.createObjectURL];
  let stalled = false;
  window.Blob = class extends MakeBlob {
    constructor(parts, options) {
      super(parts, options);
      this.wanted = typeof parts?.[0] === "string" && parts[0].includes(words);
    }
  };
  URL.createObjectURL = (blob) => {
    if (!blob.wanted || stalled) return makeURL(blob);
    stalled = true;
    for (const end = performance.now() + 2600; performance.now() < end; );
    window.held = new Promise((resolve) => (window.release = resolve));
    return makeURL(new MakeBlob(["await window.held;", blob], { type: "text/javascript" }));
  };
}"""


def stalled(page, server, words, *cells):
    lab.open_lesson(page, server, lab.upload(server, IMPORTS, *cells))
    page.evaluate(STALL, words)
    lab.menu(page, "Run", "Run All Cells")
    page.wait_for_function("Boolean(window.release)")
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)


def test_a_demo_shows_its_still_and_then_comes_to_life(new_page, server):
    stalled(page := new_page(), server, "ll-waiting", RATE, "pass")
    still = page.locator(".jp-RenderedImage img")
    expect(page.locator("[data-ll-stills]")).to_be_attached()
    expect(still).to_be_visible()
    expect(page.locator(".ll-caption-still")).to_be_visible()
    page.evaluate("release()")
    board = lab.demo(page, "rated")
    expect(board.get_by_role("status")).to_have_text("rate 0.1, kind a")
    expect(still).to_be_hidden()
    board.get_by_role("slider").press("End")
    expect(board.get_by_role("status")).to_have_text("rate 1.2, kind a")
    lab.run_cell(page, "pass", "rated.set(kind='c')")
    expect(board.get_by_role("status")).to_have_text("rate 1.2, kind c")


def test_the_picker_still_takes_a_file(new_page, server, tmp_path):
    cell = "from lecturelib.picker import choose_data\ndata = choose_data()"
    stalled(page := new_page(), server, "ll-picker", cell)
    expect(page.locator(".ll-words-still")).to_be_visible()
    page.evaluate("release()")
    (tmp_path / "mine.csv").write_text("x,y\n" + "".join(f"{k * k},{k / 3}\n" for k in range(30)))
    page.locator(".ll-picker input[type=file]").set_input_files(tmp_path / "mine.csv")
    expect(page.locator(".ll-picker")).to_contain_text("Rows: 30.")
    expect(page.locator(".ll-words-still")).to_be_hidden()


def test_a_notice_still_arrives_and_a_prediction_can_be_answered(new_page, server):
    stalled(page := new_page(), server, "ll-notice", RATE, 'predict("rate_of_one")', "pass")
    page.evaluate("release()")
    page.locator(".ll-question button").first.click()
    expect(page.locator(".ll-question .reply")).to_contain_text("No.")
    lab.run_cell(page, "pass", "rated.notice.say('Do run its cell again.')")
    expect(page.locator(".ll-named-rated .ll-notice")).to_contain_text("run its cell again")
