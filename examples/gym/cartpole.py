import espalier_gym

# These are the names in cartpole.json, in the order of the environment's own numbers.
espalier_gym.serve(
    "CartPole-v1",
    readings=["CartPosition", "CartVelocity", "PoleAngle", "PoleVelocity"],
    actions=["PushLeft", "PushRight"],
)
