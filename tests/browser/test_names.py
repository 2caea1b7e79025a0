async def test_a_right_to_left_name_is_isolated_from_the_text_around_it(world, open_page):
    player = world.stranger()
    await player.register("דוד 7")
    tab = await open_page("account", player=player)
    await tab.sees("Signed in as \u2068דוד 7\u2069")
