// Uses exported trees as a game would, and prints what it finds.
using System;
using System.Reflection;
using Espalier.Kitchen;
using Godot;
using UnityEngine;

class Cook : IKitchenAgent<Vector3>
{
    public Action OnJump = () => { };
    public int Halts;

    public Status A(bool isStarting) => Status.Running;
    public void HaltA() => Halts++;
    public void Jump() => OnJump();
    public Vector3 Home() => new Vector3 { x = 4 };

    public Status Bake(bool isStarting, double? minutes, string dish, Maybe<Vector3> oven, Maybe<Vector3> tray, Output<double?> heat, Output<Maybe<Vector3>> newTray)
    {
        heat.Write(minutes + 1);
        newTray.Write(oven);
        return Status.Success;
    }
}

static class Game
{
    static long BytesOf(Action turn)
    {
        for (var count = 0; count < 2000; count++) turn();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var count = 0; count < 2000; count++) turn();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static string FaultOf(Action work)
    {
        try { work(); return "none"; }
        catch (Exception fault) { return fault.GetType().Name; }
    }

    static void Main()
    {
        var guard = new Guard { legs = new(), post = new(), intruder = new() { position = new() { x = 9 } } };
        Action Message(string name) => typeof(Guard).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).CreateDelegate<Action>(guard);
        Message("Start")();
        Console.WriteLine($"guard: {BytesOf(Message("FixedUpdate"))} bytes, alarm {guard.AlarmIsOn()}, heading for {guard.legs.destination.x}");

        var sentry = new Sentry { Enemy = new Node2D() };
        var frame = 0;
        sentry._Ready();
        var bytes = BytesOf(() =>
        {
            sentry.Enemy.Position = new Vector2(++frame % 1000 < 300 ? 200 : 5000, 200);
            sentry._PhysicsProcess(1 / 60.0);
        });
        sentry._ExitTree();
        Console.WriteLine($"sentry: {bytes} bytes, has fired {GD.Prints > 0}");

        var cook = new Cook();
        var tree = new KitchenTree<Vector3>(cook);
        Console.WriteLine($"cook: {BytesOf(() => tree.Tick())} bytes, heat {tree.Vars.Heat}, tray {tree.Vars.Tray.Value.x}");
        (tree.Params.Minutes, tree.Vars.Dish) = (30, "cake");
        for (var turn = 0; turn < 20; turn++) tree.Tick();
        Console.WriteLine($"changed: heat {tree.Vars.Heat}, dish {tree.Vars.Dish}");

        tree = new KitchenTree<Vector3>(cook);
        cook.OnJump = tree.Halt;
        tree.Tick(5);
        Console.WriteLine($"halts from within: {cook.Halts}");
        Console.WriteLine($"an earlier time: {FaultOf(() => tree.Tick(4))}");
        cook.OnJump = () => tree.Tick();
        Console.WriteLine($"a tick from within: {FaultOf(() => tree.Tick())}");
    }
}
