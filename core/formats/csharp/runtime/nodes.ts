import { LIMITS } from '../../../limits';
import { grouped } from '../../../wording';
import { TASK_ROLL } from '../../../worlds/controllers/random-streams';

/** How a task ticks, halts and reads its ports, as `core/tasks/task.ts` and `ports.ts` have it. */
export const NODE_PARTS = {
  Idle: `
/// <summary>The status of a task that is ready to start.</summary>
private const Status Idle = 0;`,

  IsDone: `
private static bool IsDone(Status status) => status == Success || status == Failure;`,

  Node: `
/// <summary>One place in the tree where a task runs, with its state.</summary>
private sealed class Node
{
    private readonly Func<Node, Status> _tick;
    private readonly Action<Node> _halt;
    private long _runningSince;

    public Node(string name, Func<Node, Status> tick, Action<Node> halt = null, params Node[] children) =>
        (Name, _tick, _halt, Children) = (name, tick, halt, children);

    public string Name { get; }
    public Node[] Children { get; }
    public Node Child => Children[0];
    public TurnState State { get; private set; }
    /// <summary>A result stays until the parent resets it, and a skip changes nothing.</summary>
    public Status Status { get; set; }
    /// <summary>Where it has got to, such as the index of a child.</summary>
    public int Place { get; set; }
    /// <summary>Such as how many children were skipped, or how many attempts were made.</summary>
    public long Count { get; set; }
    public int Failures { get; set; }
    public double Deadline { get; set; }
    public bool IsDue => State.Now >= Deadline;
    /// <summary>Whether it is past its first step, such as starting a timer.</summary>
    public bool HasBegun { get; set; }
    /// <summary>Whether a parallel parent has counted its result.</summary>
    public bool IsCounted { get; set; }
    /// <summary>How likely a random parent is to pick it.</summary>
    public Expr Odds { get; set; }

    public static implicit operator Node(bool truth) => (Expr)truth;

    public static implicit operator Node(Expr condition) =>
        new Node(condition.Name, _ => condition.Read().IsTrue ? Success : Failure);

    /// <summary>An action decides its plan as it starts, and then takes a step on each turn that is free.</summary>
    public static implicit operator Node(Act action)
    {
        var own = new Plan();
        return new Node(action.Name, node =>
        {
            if (node.Status != Running && !node.State.Decide(action, own)) return Failure;
            if (own.IsOver) return Success;
            if (node.State.Plan.Length == 0) own.HandTo(node.State.Plan);
            return Running;
        });
    }

    public Node Within(TurnState state)
    {
        State = state;
        foreach (var child in Children) child.Within(state);
        return this;
    }

    public Status Tick()
    {
        if (++State.Visits > ${LIMITS.visits})
            throw State.Error($"The tick was stopped at {Name}, past the limit of ${grouped(LIMITS.visits)} node visits in one tick.");
        var status = _tick(this);
        if (status != Skipped) Status = status;
        if (status != Running) End();
        else if (_runningSince == 0) _runningSince = State.Ticks;
        return status;
    }

    public void Halt()
    {
        GiveUp();
        Status = Idle;
        End();
    }

    /// <summary>Halts it if it is running, and readies it to start again.</summary>
    public void Stop()
    {
        if (Status == Running) Halt();
        Status = Idle;
    }

    public void StopChildren()
    {
        foreach (var child in Children) child.Stop();
    }

    /// <summary>Fails for want of a value, halting whatever it had begun.</summary>
    public Status GiveUp()
    {
        _halt?.Invoke(this);
        StopChildren();
        return Failure;
    }

    private void End()
    {
        if (_runningSince != 0 && _runningSince < State.Ticks) State.HasEnded = true;
        _runningSince = 0;
    }
}`,

  BeginTick: `
private void BeginTick()
{
    _turn.Ticks++;
    (_turn.Visits, _turn.HasEnded) = (0, false);
}`,

  GameTask: `
private Node GameTask(
    string name, Func<bool, List<ValueCell>, Status> tick, Action halt, int optional, params Expr[] inputs)
{
    var args = new Arguments(inputs);
    return new Node(name, node =>
    {
        if (!args.TryRead(optional)) return node.GiveUp();
        var status = tick(node.Status != Running, args.Cells);
        if (status == Running) _turn.IsBusy = true;
        else if (!IsDone(status)) throw Fault($"The agent's {name} must return Success, Failure or Running.");
        return status;
    }, node =>
    {
        if (node.Status == Running) halt();
    });
}`,

  OutputTo: `
private Output<T> OutputTo<T>(Var key, Func<T, ValueCell, Value> take)
{
    var cell = new ValueCell();
    return new Output<T>(item =>
    {
        if (key == null) return;
        var value = take(item, cell);
        if (!value.IsMissing && AsType(value, key.TypeName).Kind != value.Kind)
            throw Fault($"The agent set {key.Name} to {Shown(value)}, but it holds {WithArticle(key.TypeName)}.");
        key.Write(value);
    });
}`,

  Draw: `
/// <summary>From 0 up to, but never, 1. No two draws of a turn share a roll.</summary>
private double Draw() => Fraction(Fold(Roll(${TASK_ROLL >>> 0}), _turn.Draws++));`,

  Passes: `
/// <summary>A condition or a script. One that is missing does not hold.</summary>
private static bool Passes(Expr test) => AsTruth(test.Read()) == true;`,

  Port: `
/// <summary>A missing argument makes a task fail, but a missing untyped var is an error.</summary>
private Value Port(Node node, string label, Expr port, string wanted, Func<Value, Value> convert)
{
    var value = port.Read();
    if (value.IsMissing && !port.IsUntypedVar) return value;
    var result = convert(value);
    if (!result.IsMissing) return result;
    var found = value.IsMissing ? "has no value" : "is " + Shown(value);
    throw Fault($"{node.Name} wants {wanted}, but {(port.IsUntypedVar ? port.Name : label)} {found}.");
}`,

  Rounded: `
private static double? Rounded(Value value, double scale)
{
    if (value.IsMissing) return null;
    var number = value.Number * scale;
    return Math.Floor(number) + (number - Math.Floor(number) >= 0.5 ? 1 : 0);
}`,

  CountAt: `
private double? CountAt(Node node, string label, Expr port) =>
    Rounded(Port(node, label, port, "a number", value => AsType(value, "number")), 1);`,

  TimeAt: `
/// <summary>In whole milliseconds.</summary>
private double? TimeAt(Node node, string label, Expr port) =>
    Rounded(Port(node, label, port, "a time", value => AsType(value, "number")), 1000);`,

  FlagAt: `
private bool? FlagAt(Node node, string label, Expr port) =>
    AsTruth(Port(node, label, port, "true or false", value => OfTruth(AsTruth(value))));`,

  StatusAt: `
private Status StatusAt(Node node, string label, Expr port)
{
    var status = Port(node, label, port, "a status", value => value.Text switch
    {
        "RUNNING" => (int)Running,
        "SUCCESS" => (int)Success,
        "FAILURE" => (int)Failure,
        "SKIPPED" => (int)Skipped,
        _ => default(Value),
    });
    return status.IsMissing ? Failure : (Status)status.Number;
}`,

  Assign: `
private void Assign(Node node, Var key, Value value)
{
    try
    {
        key.Write(Converted(key, value));
    }
    catch (ValueFault fault)
    {
        throw Fault($"In {node.Name}, {fault.Message}");
    }
}`,
};
