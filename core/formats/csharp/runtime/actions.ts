import type { Builtin } from '../../../language/vocabulary/builtins';
import { CHANCE } from '../../../worlds/controllers/random-streams';

const junction = (name: string, decisive: boolean): string => `
private static Expr ${name}(params Expr[] conditions) => new Expr("${name}", () =>
{
    Value result = ${!decisive};
    foreach (var condition in conditions)
    {
        var value = condition.Read();
        if (value.IsMissing) result = value;
        else if (${decisive ? '' : '!'}value.IsTrue) return value;
    }
    return result;
});`;

const ofTwo = (name: string, result: string): string => `
private static Expr ${name}(Expr left, Expr right) => OfBoth("${name}", left, right, (a, b) => ${result});`;

/** What each built-in function becomes: a method that takes its children, and makes its node. */
export const BUILTIN_PARTS: Readonly<Record<Builtin, string>> = {
  IfElse: `
private static Act IfElse(Expr condition, Act then, Act otherwise) => new Act("IfElse", plan =>
{
    var value = condition.Read();
    return !value.IsMissing && (value.IsTrue ? then : otherwise).Decide(plan);
});`,

  Select: `
private static Act Select(params Act[] options) => new Act("Select", plan =>
{
    foreach (var option in options)
        if (option.Decide(plan)) return true;
    return false;
});`,

  When: `
private static Act When(Expr condition, Act then) =>
    new Act("When", plan => condition.Read().IsTrue && then.Decide(plan));`,

  Do: `
private static Act Do(params Act[] steps) => new Act("Do", plan =>
{
    foreach (var step in steps)
        if (!step.Decide(plan)) plan.AddWait();
    return true;
});`,

  Wait: `
private static Act Wait() => new Act("Wait", plan =>
{
    plan.AddWait();
    return true;
});`,

  Set: `
private Act Set(Var key, Expr to) => new Act("Set", _ =>
{
    var value = to.Read();
    if (!value.IsMissing) _turn.Defer(key, value);
    return !value.IsMissing;
});`,

  Forget: `
private Act Forget(Var key) => new Act("Forget", _ =>
{
    _turn.Defer(key, default);
    return true;
});`,

  Known: `
private static Expr Known(Expr value) => new Expr("Known", () => !value.Read().IsMissing);`,

  Not: `
private static Expr Not(Expr condition) => new Expr("Not", () =>
{
    var value = condition.Read();
    return value.IsMissing ? value : !value.IsTrue;
});`,

  And: junction('And', false),
  Or: junction('Or', true),
  Greater: ofTwo('Greater', 'a.Number > b.Number'),

  Equal: `
private static Expr Equal(Expr left, Expr right, bool areUntyped = false) =>
    OfBoth("Equal", left, right, (a, b) => areUntyped ? AreAlike(a, b) : AreSame(a, b));`,

  Chance: `
private Expr Chance(Expr percent, double salt)
{
    // A salt may be wider than 32 bits.
    static uint LowBits(double whole) => unchecked((uint)(long)(whole % 4294967296));
    var purpose = Fold(Fold(${CHANCE}, LowBits(salt)), LowBits(Math.Floor(salt / 4294967296)));
    return new Expr("Chance", () =>
    {
        var value = percent.Read();
        return value.IsMissing ? value : 100 * Fraction(Roll(purpose)) < value.Number;
    });
}`,

  Add: ofTwo('Add', 'OfNumber(a.Number + b.Number)'),
  Subtract: ofTwo('Subtract', 'OfNumber(a.Number - b.Number)'),

  Turn: `
private Expr Turn() => new Expr("Turn", () => _turn.Number);`,
};

/** Plans, rolls, and calls of the game's own readings and actions. */
export const ACTION_PARTS = {
  Act: `
/// <summary>An action. It adds to a plan and gives true, or adds nothing and gives false.</summary>
private sealed class Act
{
    public Act(string name, Func<Plan, bool> decide) => (Name, Decide) = (name, decide);

    public string Name { get; }
    public Func<Plan, bool> Decide { get; }
}`,

  Off: `
private static Act Off() => new Act("off", _ => false);`,

  Plan: `
/// <summary>Steps with their arguments worked out. Their storage is reused from plan to plan.</summary>
private sealed class Plan
{
    private readonly List<(Action<List<ValueCell>> call, List<ValueCell> args, int count)> _steps = new(0);
    private int _done;

    public int Length { get; private set; }
    public bool IsOver => _done == Length;

    public void Clear() => Length = _done = 0;

    public void AddWait() => AddStep(null, null, 0);

    public void AddStep(Action<List<ValueCell>> call, List<ValueCell> args, int count)
    {
        if (Length == _steps.Count) _steps.Add((null, new List<ValueCell>(count), 0));
        var own = _steps[Length].args;
        while (own.Count < count) own.Add(new ValueCell());
        for (var index = 0; index < count; index++) own[index].Put(args[index].Value);
        _steps[Length++] = (call, own, count);
    }

    /// <summary>Hands a turn's worth of its steps to another plan.</summary>
    public void HandTo(Plan other)
    {
        for (var handed = 0; handed < StepsInTurn && !IsOver; handed++)
        {
            var (call, args, count) = _steps[_done++];
            other.AddStep(call, args, count);
        }
    }

    public void CarryOutTurn()
    {
        for (var taken = 0; taken < StepsInTurn && !IsOver; taken++)
        {
            var (call, args, _) = _steps[_done++];
            call?.Invoke(args);
        }
    }
}`,

  TurnState: `
/// <summary>What the nodes of one agent's tree share.</summary>
private sealed class TurnState
{
    private readonly List<(Var key, ValueCell cell)> _deferred = new(0);
    private int _pending;

    public Plan Plan { get; } = new Plan();
    /// <summary>From 1.</summary>
    public long Number { get; set; }
    /// <summary>In milliseconds.</summary>
    public double Now { get; set; }
    /// <summary>The hash of the seed and the member, from which every roll is worked out.</summary>
    public uint Key { get; set; }
    public uint Draws { get; set; }
    public long Ticks { get; set; }
    public int Visits { get; set; }
    /// <summary>Whether this tick has ended or halted a task that was running before it.</summary>
    public bool HasEnded { get; set; }
    /// <summary>Whether a task of the game's has given Running on this turn.</summary>
    public bool IsBusy { get; set; }

    /// <summary>A decision sees one snapshot, so what it stores takes effect only once it is over.</summary>
    public void Defer(Var key, Value value)
    {
        if (_pending == _deferred.Count) _deferred.Add((key, new ValueCell()));
        var cell = _deferred[_pending].cell;
        cell.Put(value);
        _deferred[_pending++] = (key, cell);
    }

    public bool Decide(Act action, Plan plan)
    {
        plan.Clear();
        _pending = 0;
        var hasPlanned = false;
        try
        {
            hasPlanned = action.Decide(plan);
        }
        finally
        {
            // A game may go on after one of its methods has thrown, and half a decision is no plan.
            if (!hasPlanned) plan.Clear();
        }
        for (var index = 0; index < _pending; index++) _deferred[index].key.Write(_deferred[index].cell.Value);
        return hasPlanned;
    }

    public TreeException Error(string message) =>
        new TreeException($"On turn {Number.ToString("N0", CultureInfo.InvariantCulture)}: {message}");
}`,

  Fault: `
private TreeException Fault(string message) => _turn.Error(message);`,

  OfBoth: `
private static Expr OfBoth(string name, Expr left, Expr right, Func<Value, Value, Value> operate) =>
    new Expr(name, () =>
    {
        var (a, b) = (left.Read(), right.Read());
        return a.IsMissing || b.IsMissing ? default : operate(a, b);
    });`,

  Arguments: `
/// <summary>The children of a call of the game's, and their latest values.</summary>
private sealed class Arguments
{
    private readonly Expr[] _inputs;

    public Arguments(Expr[] inputs)
    {
        _inputs = inputs;
        Cells = new List<ValueCell>(Array.ConvertAll(inputs, _ => new ValueCell()));
    }

    public List<ValueCell> Cells { get; }

    /// <summary>Reads them all, and says whether each has a value that must. A bit marks each that need not.</summary>
    public bool TryRead(int optional = 0)
    {
        var areKnown = true;
        for (var index = 0; index < _inputs.Length; index++)
            if (Cells[index].Put(_inputs[index].Read()).IsMissing && (optional >> index & 1) == 0) areKnown = false;
        return areKnown;
    }
}`,

  GameReading: `
private static Expr GameReading(
    string name, Func<List<ValueCell>, ValueCell, Value> ask, int optional, params Expr[] inputs)
{
    var (args, result) = (new Arguments(inputs), new ValueCell());
    return new Expr(name, () => args.TryRead(optional) ? ask(args.Cells, result) : default);
}`,

  GameAction: `
private static Act GameAction(
    string name, Action<List<ValueCell>> call, Func<List<ValueCell>, bool> can, params Expr[] inputs)
{
    var args = new Arguments(inputs);
    return new Act(name, plan =>
    {
        if (!args.TryRead() || (can != null && !can(args.Cells))) return false;
        plan.AddStep(call, args.Cells, inputs.Length);
        return true;
    });
}`,

  Mix: `
private static uint Mix(uint bits)
{
    bits = unchecked((bits ^ (bits >> 16)) * 0x7feb352d);
    bits = unchecked((bits ^ (bits >> 15)) * 0x846ca68b);
    return bits ^ (bits >> 16);
}`,

  Fold: `
private static uint Fold(uint key, uint part) => unchecked(Mix(key + Mix(part + 0x9e3779b9)));`,

  Roll: `
/// <summary>32 random bits, the same for one purpose throughout a turn.</summary>
private uint Roll(uint purpose) => Fold(Mix(unchecked(_turn.Key + (uint)_turn.Number * 0x9e3779b9)), purpose);`,

  Fraction: `
private static double Fraction(uint roll) => roll / 4294967296.0;`,
};
