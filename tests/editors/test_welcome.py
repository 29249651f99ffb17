"""The first start in real VS Code, on a laptop's screen."""

from tests.editors.vscode.launch import vscode
from tests.editors.vscode.test_features import NAMES, SWAPPED


def test_the_walkthrough_opens_and_its_sample_works_beside_its_instructions(tmp_path):
    settings = {"workbench.startupEditor": "readme", "workbench.welcomePage.walkthroughs.openOnInstall": True}
    with vscode(tmp_path, settings, (1366, 768)) as code:
        code.page.get_by_role("button", name="Open a sample", exact=True).click()
        code.expect_text(NAMES)
        code.page.locator(".step-description-container:visible", has_text="Okafor, Mira").wait_for()
        code.retype(1, "Okafor, Mira")
        code.press("Control+k", "t")
        code.pick("change 3 lines in the file")
        code.expect_text(SWAPPED)
