import espalier_gym

# These are the names in mountain-car.json, in the order of the environment's own numbers.
espalier_gym.serve(
    "MountainCar-v0",
    readings=["Position", "Velocity"],
    actions=["PushLeft", "Coast", "PushRight"],
)
