import crossway

with crossway.World(crossway.example("crossroads")) as world:
    world.run(60)
    cars = world.poses[world.poses["kind"] == crossway.Kind.CAR]
    print(f"{len(cars)} cars at a mean of {cars['speed'].mean():.1f} m/s")
    print(f"{len(world.poses)} bodies, state_hash {world.state_hash}")
