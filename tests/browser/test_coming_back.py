"""A game that goes on while closed."""

from playwright.sync_api import expect
from serving import Clock

from browser.screens import PHONE

DAY = 24 * 3600


def test_a_pet_is_left_for_days_and_found_again_from_the_lobby(serve, browse):
    wall = Clock()
    screen = browse(serve(wall_clock=wall), size=PHONE)
    page, state = screen.page, screen.page.locator(".den-state")
    screen.sit_down("digital-pet", ["me"])
    page.get_by_role("button", name="Mochi").click()
    page.get_by_role("button", name="Comfort").click()
    expect(state).to_have_text("Mochi gives 1 heart an hour for 7 h more.")
    expect(page.locator(".moves button.move")).to_have_count(0)

    page.goto("/")
    wall.now += 5 * DAY
    page.get_by_role("link", name="Continue Digital Pet").click()
    expect(state).to_contain_text("Mochi is lonely")
    expect(page.locator(".den-hearts")).to_have_text("17hearts · day 6")
    expect(screen.button("Undo")).to_be_disabled()
    screen.audit([PHONE])
    page.locator(".den-things [data-move]").click()
    expect(state).to_contain_text("Mochi is bored, dirty, hungry and thirsty")
    expect(screen.panel("Log")).to_contain_text("5 days later")
