import espalier_gym

# These are the names in acrobot.json, in the order of the environment's own numbers.
espalier_gym.serve(
    "Acrobot-v1",
    readings=["Cos1", "Sin1", "Cos2", "Sin2", "Velocity1", "Velocity2"],
    actions=["TorqueNegative", "NoTorque", "TorquePositive"],
)
