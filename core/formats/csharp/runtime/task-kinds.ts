/** What several built-in tasks share, as in `core/tasks/kinds/`. */
export const KIND_PARTS = {
  Begin: `
/// <summary>Starts a tick of a control that counts the children that were skipped.</summary>
private static void Begin(Node node)
{
    if (node.Status == Idle) node.Count = 0;
    node.Status = Running;
}`,

  Rewind: `
private static void Rewind(Node node) => (node.Place, node.Count) = (0, 0);`,

  Finish: `
/// <summary>Ends a pass in which each of so many children went on or was skipped.</summary>
private static Status Finish(Node node, int children, Status result)
{
    var areAllSkipped = node.Count == children;
    node.StopChildren();
    Rewind(node);
    return areAllSkipped ? Skipped : result;
}`,

  Advance: `
/// <summary>Ticks children from its place until one stops it. It gives null once all have gone on.</summary>
private static Status? Advance(Node node, int end, Status goesOn, bool pauses)
{
    while (node.Place < end)
    {
        var child = node.Children[node.Place];
        var wasIdle = child.Status == Idle;
        var status = child.Tick();
        if (status == Skipped) node.Count++;
        else if (status != goesOn) return status;
        node.Place++;
        if (pauses && wasIdle && status == goesOn && node.Place < end) return Running;
    }
    return null;
}`,

  InOrder: `
/// <summary>One that pauses ends the tick after a child that finished as soon as it started.</summary>
private static Node InOrder(string name, Status goesOn, bool pauses, Node[] children) => new Node(name, node =>
{
    Begin(node);
    if (Advance(node, children.Length, goesOn, pauses) is not Status status)
        return Finish(node, children.Length, goesOn);
    if (status == Running) return Running;
    node.StopChildren();
    node.Place = 0;
    return status;
}, Rewind, children);`,

  Reactive: `
private static Node Reactive(string name, Status goesOn, Node[] children) => new Node(name, node =>
{
    var result = Skipped;
    node.Status = Running;
    foreach (var child in children)
    {
        var status = child.Tick();
        if (status == Running)
        {
            foreach (var other in children)
                if (other != child) other.Stop();
            return Running;
        }
        if (status == Skipped) child.Stop();
        else if ((result = status) != goesOn) break;
    }
    node.StopChildren();
    return result;
}, null, children);`,

  Unchoose: `
private static void Unchoose(Node node) => node.Place = 0;`,

  TickCondition: `
private Status TickCondition(Node node)
{
    var status = node.Child.Tick();
    if (status != Skipped) return status;
    throw Fault($"{node.Name} cannot choose, because its first child was skipped.");
}`,

  TickChosen: `
/// <summary>Ticks the chosen child, or fails if there is none, and starts afresh once that has ended.</summary>
private static Status TickChosen(Node node, int index)
{
    var status = index >= 0 && index < node.Children.Length ? node.Children[index].Tick() : Failure;
    if (status == Running) return Running;
    node.StopChildren();
    node.Place = 0;
    return status;
}`,

  Switching: `
/// <summary>Its place is the number of the child that is running, from 1.</summary>
private static Node Switching(string name, Expr variable, Expr[] cases, params Node[] children) => new Node(name, node =>
{
    var value = variable.Read();
    var chosen = value.IsMissing ? cases.Length : 0;
    while (chosen < cases.Length && !AreAlike(value, cases[chosen].Read())) chosen++;
    if (node.Place != 0 && node.Place != chosen + 1) children[node.Place - 1].Stop();
    var status = children[chosen].Tick();
    node.Place = status == Running ? chosen + 1 : 0;
    if (IsDone(status)) node.StopChildren();
    return status;
}, Unchoose, children);`,

  Threshold: `
/// <summary>How many children a count stands for. -1 is all of them, -2 all but one, and so on.</summary>
private double Threshold(Node node, string label, double written)
{
    var children = node.Children.Length;
    if (written <= children) return written < 0 ? Math.Max(children + written + 1, 0) : written;
    var has = children.ToString("N0", CultureInfo.InvariantCulture) + (children == 1 ? " child" : " children");
    throw Fault($"{node.Name} has {has}, so its {label} of {Digits(written)} cannot be met.");
}`,

  ClearCounts: `
private static void ClearCounts(Node node)
{
    (node.Count, node.Failures) = (0, 0);
    foreach (var child in node.Children) child.IsCounted = false;
}`,

  FinishAll: `
private static Status FinishAll(Node node, Status status)
{
    ClearCounts(node);
    node.StopChildren();
    return status;
}`,

  Skips: `
/// <summary>Ticks and counts a child that has not finished, and says whether it was skipped.</summary>
private static bool Skips(Node node, Node child)
{
    if (child.IsCounted) return false;
    var status = child.Tick();
    child.IsCounted = IsDone(status);
    if (status == Success) node.Count++;
    if (status == Failure) node.Failures++;
    return status == Skipped;
}`,

  TickChild: `
/// <summary>Ticks a decorator's child, and readies that to start again if it has finished.</summary>
private static Status TickChild(Node node)
{
    var status = node.Child.Tick();
    if (IsDone(status)) node.Child.Stop();
    return status;
}`,

  Mapping: `
/// <summary>Gives these in place of its child's success and failure.</summary>
private static Node Mapping(string name, Status onSuccess, Status onFailure, Node task) => new Node(name, node =>
{
    node.Status = Running;
    var status = TickChild(node);
    return status == Success ? onSuccess : status == Failure ? onFailure : status;
}, null, task);`,

  Repeating: `
/// <summary>Runs its child again each time that it gives goesOn.</summary>
private Node Repeating(string name, string label, Status goesOn, Expr count, Node task) => new Node(name, node =>
{
    if (CountAt(node, label, count) is not double times) return node.GiveUp();
    node.Status = Running;
    for (var mayGoOn = true; node.Count < times || times == -1;)
    {
        if (!mayGoOn) return Running;
        // A child that finishes as soon as it starts ends the tick, so no loop is endless.
        mayGoOn = task.Status != Idle;
        var status = task.Tick();
        if (status == Running) return Running;
        task.Stop();
        if (status != goesOn)
        {
            if (status != Skipped) node.Count = 0;
            return status;
        }
        node.Count++;
        // A script in the child may change how many attempts are left, but not how many repeats.
        if (goesOn == Failure) times = CountAt(node, label, count) ?? times;
    }
    node.Count = 0;
    return goesOn;
}, node => node.Count = 0, task);`,

  Cancel: `
private static void Cancel(Node node) => node.HasBegun = false;`,

  Sleeping: `
private static Node Sleeping(string name, Func<Node, double?> readTime) => new Node(name, node =>
{
    if (IsDone(node.Status)) return node.Status;
    if (node.Status != Running)
    {
        if (readTime(node) is not double time) return Failure;
        node.Deadline = node.State.Now + time;
    }
    return node.IsDue ? Success : Running;
});`,

  SawUpdate: `
private static bool SawUpdate(Node node, Var key)
{
    if (!key.Exists || node.Count == key.Version) return false;
    node.Count = key.Version;
    return true;
}`,

  OnUpdate: `
private static Node OnUpdate(string name, Status otherwise, Var key, Node task) => new Node(name, node =>
{
    if (!node.HasBegun && !SawUpdate(node, key)) return otherwise;
    var status = TickChild(node);
    node.HasBegun = status == Running;
    return status;
}, Cancel, task);`,

  WholeIn: `
private static Value WholeIn(string text)
{
    var word = Trimmed(text);
    var digits = word.StartsWith("-", StringComparison.Ordinal) ? word.Substring(1) : word;
    if (digits.Length is < 1 or > 18) return default;
    foreach (var digit in digits)
        if (digit is < '0' or > '9') return default;
    var whole = long.Parse(word, CultureInfo.InvariantCulture);
    return Whole(whole, Math.Abs(whole) > ${Number.MAX_SAFE_INTEGER} ? whole.ToString(CultureInfo.InvariantCulture) : null);
}`,

  Looping: `
/// <summary>It reads its queue as it starts, and splits that only if it has changed.</summary>
private Node Looping(string name, Func<string, Value> parse, Expr queue, Var key, Expr ifEmpty, Node task)
{
    var (split, items) = ("", Array.Empty<Value>());
    Value ItemOf(string word) => parse(word) is { IsMissing: false } item
        ? item
        : throw Fault($"{name} cannot take {Shown(word)} from its queue.");

    return new Node(name, node =>
    {
        if (node.Status == Idle)
        {
            var text = Port(node, "queue", queue, "a text", value => AsType(value, "text")).Text;
            if (text == null) return Failure;
            if (text != split)
            {
                var list = text.EndsWith(";", StringComparison.Ordinal) ? text.Remove(text.Length - 1) : text;
                (split, items) = (text, text == "" ? Array.Empty<Value>() : Array.ConvertAll(list.Split(';'), ItemOf));
            }
            (node.Place, node.HasBegun) = (0, false);
        }
        if (!node.HasBegun)
        {
            if (node.Place >= items.Length) return StatusAt(node, "if_empty", ifEmpty);
            var item = items[node.Place++];
            if (key != null) Assign(node, key, item);
        }
        var status = TickChild(node);
        node.HasBegun = status == Running;
        return status == Failure ? Failure : Running;
    }, null, task);
}`,

  TickCarrier: `
/// <summary>A condition or a script is part of the task that carries it, so the two share one status.</summary>
private static Status TickCarrier(Node node)
{
    node.Child.Status = node.Status;
    var status = node.Child.Tick();
    node.Status = node.Child.Status;
    return status;
}`,

  HaltCarrier: `
private static void HaltCarrier(Node node)
{
    node.Child.Status = node.Status;
    node.Child.Halt();
}`,

  InsteadIf: `
private static Node InsteadIf(string name, Status result, Expr test, Node task) =>
    new Node(name, node => node.Status == Idle && Passes(test) ? result : TickCarrier(node), HaltCarrier, task);`,

  After: `
private static Node After(string name, Func<Status, bool> isCue, Expr script, Node task) => new Node(name, node =>
{
    var status = TickCarrier(node);
    if (isCue(status)) script.Read();
    return status;
}, HaltCarrier, task);`,
};
