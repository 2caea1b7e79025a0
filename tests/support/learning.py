"""Rounds that feed the corpus."""


async def play_and_finish(world, clock, *texts, player=None):
    player = player or await world.guest()
    await player.start()
    verdicts = await player.play(*texts)
    await player.quit()
    await learn(world, clock)
    return verdicts


async def learn(world, clock):
    clock.advance(minutes=1)
    await world.run_jobs()
