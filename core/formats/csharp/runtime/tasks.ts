import type { TaskName } from '../../../language/vocabulary/tasks';

/** A task that is one of `KIND_PARTS` under its own name. */
const like = (name: TaskName, parameters: string, kind: string, given: string): string => `
private Node ${name}(${parameters}) =>
    ${kind}("${name}", ${given});`;

const LIST = 'params Node[] children';

function switchOf(name: TaskName, cases: number): string {
  const each = (text: (number: number) => string): string =>
    Array.from({ length: cases }, (_, index) => text(index + 1)).join(', ');
  return like(
    name,
    `Expr variable, ${each((n) => `Expr case${n}, Node then${n}`)}, Node otherwise`,
    'Switching',
    `variable, new[] { ${each((n) => `case${n}`)} }, ${each((n) => `then${n}`)}, otherwise`,
  );
}

const loopOver = (name: TaskName, parse: string): string =>
  like(
    name,
    'Expr queue, Var value, Expr ifEmpty, Node task',
    'Looping',
    `${parse}, queue, value, ifEmpty, task`,
  );
const mapping = (name: TaskName, results: string): string =>
  like(name, 'Node task', 'Mapping', `${results}, task`);
const onUpdate = (name: TaskName, otherwise: string): string =>
  like(name, 'Var key, Node task', 'OnUpdate', `${otherwise}, key, task`);
const insteadIf = (name: TaskName, result: string): string =>
  like(name, 'Expr test, Node task', 'InsteadIf', `${result}, test, task`);
const after = (name: TaskName, isCue: string): string =>
  like(name, 'Expr script, Node task', 'After', `${isCue}, script, task`);

/**
 * What each built-in task becomes: a method that makes its node. It takes the task's slots in order,
 * with the ports, under their labels, before the first child that is a task.
 */
export const TASK_PARTS: Readonly<Record<TaskName, string>> = {
  Sequence: like('Sequence', LIST, 'InOrder', 'Success, pauses: false, children'),
  ReactiveSequence: like('ReactiveSequence', LIST, 'Reactive', 'Success, children'),
  AsyncSequence: like('AsyncSequence', LIST, 'InOrder', 'Success, pauses: true, children'),
  Fallback: like('Fallback', LIST, 'InOrder', 'Failure, pauses: false, children'),
  ReactiveFallback: like('ReactiveFallback', LIST, 'Reactive', 'Failure, children'),
  AsyncFallback: like('AsyncFallback', LIST, 'InOrder', 'Failure, pauses: true, children'),

  SequenceWithMemory: `
private Node SequenceWithMemory(${LIST}) => new Node("SequenceWithMemory", node =>
{
    Begin(node);
    var status = Advance(node, children.Length, Success, pauses: true);
    if (status == Failure)
        for (var index = node.Place; index < children.Length; index++) children[index].Stop();
    return status ?? Finish(node, children.Length, Success);
}, null, children);`,

  TryCatch: `
private Node TryCatch(Expr catchOnHalt, ${LIST})
{
    var tries = children.Length - 1;
    return new Node("TryCatch", node =>
    {
        if (node.Status == Idle) node.HasBegun = false;
        Begin(node);
        if (!node.HasBegun)
        {
            var status = Advance(node, tries, Success, pauses: false);
            if (status != Failure) return status ?? Finish(node, tries, Success);
            node.StopChildren();
            (node.Place, node.HasBegun) = (0, true);
        }
        if (children[tries].Tick() == Running) return Running;
        node.StopChildren();
        node.HasBegun = false;
        return Failure;
    }, node =>
    {
        if (!node.HasBegun && node.Status != Idle && FlagAt(node, "catch_on_halt", catchOnHalt) == true)
        {
            for (var index = 0; index < tries; index++) children[index].Stop();
            children[tries].Tick();
        }
        Rewind(node);
        node.HasBegun = false;
    }, children);
}`,

  IfThenElse: `
private Node IfThenElse(${LIST}) => new Node("IfThenElse", node =>
{
    node.Status = Running;
    if (node.Place == 0)
    {
        var status = TickCondition(node);
        if (status == Running || (status == Failure && children.Length == 2)) return status;
        node.Place = status == Success ? 1 : 2;
    }
    return TickChosen(node, node.Place);
}, Unchoose, children);`,

  WhileDoElse: `
private Node WhileDoElse(${LIST}) => new Node("WhileDoElse", node =>
{
    node.Status = Running;
    var status = TickCondition(node);
    if (status == Running) return Running;
    var (chosen, other) = status == Success ? (1, 2) : (2, 1);
    if (other < children.Length) children[other].Stop();
    return TickChosen(node, chosen);
}, null, children);`,

  Switch2: switchOf('Switch2', 2),
  Switch3: switchOf('Switch3', 3),
  Switch4: switchOf('Switch4', 4),
  Switch5: switchOf('Switch5', 5),
  Switch6: switchOf('Switch6', 6),

  Parallel: `
private Node Parallel(Expr successCount, Expr failureCount, ${LIST}) => new Node("Parallel", node =>
{
    var counts = (CountAt(node, "success_count", successCount), CountAt(node, "failure_count", failureCount));
    if (counts is not (double successes, double failures)) return node.GiveUp();
    var toSucceed = Threshold(node, "success_count", successes);
    var toFail = Threshold(node, "failure_count", failures);
    var skipped = 0;
    node.Status = Running;
    foreach (var child in children)
    {
        if (Skips(node, child)) skipped++;
        // Counting back from "all" leaves out those that were skipped.
        if (node.Count + (successes < 0 ? skipped : 0) >= toSucceed) return FinishAll(node, Success);
        if (children.Length - node.Failures < toSucceed || node.Failures == toFail) return FinishAll(node, Failure);
    }
    return skipped == children.Length ? Skipped : Running;
}, ClearCounts, children);`,

  ParallelAll: `
private Node ParallelAll(Expr maxFailures, ${LIST}) => new Node("ParallelAll", node =>
{
    if (CountAt(node, "max_failures", maxFailures) is not double failures) return node.GiveUp();
    var toFail = Threshold(node, "max_failures", failures);
    var skipped = 0;
    node.Status = Running;
    foreach (var child in children)
        if (Skips(node, child)) skipped++;
    if (skipped == children.Length) return Skipped;
    if (skipped + node.Count + node.Failures < children.Length) return Running;
    return FinishAll(node, node.Failures >= toFail ? Failure : Success);
}, ClearCounts, children);`,

  RandomChoice: `
private Node RandomChoice(${LIST})
{
    var weights = new double[children.Length];
    return new Node("RandomChoice", node =>
    {
        if (node.Place == 0)
        {
            var total = 0.0;
            for (var index = 0; index < children.Length; index++)
                total += weights[index] = Math.Max(0, AsNumber(children[index].Odds?.Read() ?? 1) ?? 0);
            var rest = Draw() * total;
            for (var index = 0; index < children.Length && node.Place == 0; index++)
                if ((rest -= weights[index]) < 0) node.Place = index + 1;
        }
        return TickChosen(node, node.Place - 1);
    }, Unchoose, children);
}`,

  Weight: `
private Node Weight(Expr weight, Node task)
{
    var node = Mapping("Weight", Success, Failure, task);
    node.Odds = weight;
    return node;
}`,

  Inverter: mapping('Inverter', 'Failure, Success'),
  ForceSuccess: mapping('ForceSuccess', 'Success, Success'),
  ForceFailure: mapping('ForceFailure', 'Failure, Failure'),
  // Its blackboard is worked out as the tree is exported, so it takes no ports.
  SubTree: mapping('SubTree', 'Success, Failure'),

  Repeat: like('Repeat', 'Expr times, Node task', 'Repeating', '"times", Success, times, task'),
  RetryUntilSuccessful: like(
    'RetryUntilSuccessful',
    'Expr attempts, Node task',
    'Repeating',
    '"attempts", Failure, attempts, task',
  ),

  KeepRunningUntilFailure: `
private Node KeepRunningUntilFailure(Node task) =>
    new Node("KeepRunningUntilFailure", node => TickChild(node) == Failure ? Failure : Running, null, task);`,

  RunOnce: `
private Node RunOnce(Expr thenSkip, Node task)
{
    var result = Idle;
    return new Node("RunOnce", node =>
    {
        if (result != Idle) return FlagAt(node, "then_skip", thenSkip) == false ? result : Skipped;
        node.Status = Running;
        var status = TickChild(node);
        if (IsDone(status)) result = status;
        return status;
    }, null, task);
}`,

  Precondition: `
private Node Precondition(Expr test, Expr @else, Node task) => new Node("Precondition", node =>
{
    node.HasBegun = node.HasBegun || Passes(test);
    if (!node.HasBegun) return StatusAt(node, "else", @else);
    var status = TickChild(node);
    if (IsDone(status)) node.HasBegun = false;
    return status;
}, null, task);`,

  Until: `
private Node Until(Expr test, Node task) => new Node("Until", node =>
{
    if (!Passes(test)) return TickChild(node) == Failure ? Failure : Running;
    node.StopChildren();
    return Success;
}, null, task);`,

  Timeout: `
private Node Timeout(Expr seconds, Node task) => new Node("Timeout", node =>
{
    if (!node.HasBegun)
    {
        if (TimeAt(node, "after", seconds) is not double time) return Failure;
        (node.HasBegun, node.Status) = (true, Running);
        node.Deadline = time > 0 ? _turn.Now + time : double.PositiveInfinity;
    }
    else if (node.IsDue)
    {
        if (task.Status == Running) return node.GiveUp();
        // The timer rings once, and has no effect on a child that was being skipped.
        node.Deadline = double.PositiveInfinity;
    }
    var status = TickChild(node);
    if (IsDone(status)) Cancel(node);
    return status;
}, Cancel, task);`,

  Delay: `
private Node Delay(Expr seconds, Node task) => new Node("Delay", node =>
{
    if (!node.HasBegun)
    {
        if (TimeAt(node, "for", seconds) is not double time) return Failure;
        (node.HasBegun, node.Deadline) = (true, _turn.Now + time);
        return Running;
    }
    if (!node.IsDue) return Running;
    var status = TickChild(node);
    if (IsDone(status)) Cancel(node);
    return status;
}, Cancel, task);`,

  Cooldown: `
private Node Cooldown(Expr seconds, Node task)
{
    void Cool(Node node) => (node.HasBegun, node.Deadline) = (false, _turn.Now + (TimeAt(node, "for", seconds) ?? 0));

    return new Node("Cooldown", node =>
    {
        if (!node.IsDue) return Failure;
        var status = TickChild(node);
        if (status == Running) node.HasBegun = true;
        else if (node.HasBegun || status == Success) Cool(node);
        return status;
    }, node =>
    {
        if (node.HasBegun) Cool(node);
    }, task);
}`,

  Sleep: like('Sleep', 'Expr seconds', 'Sleeping', 'node => TimeAt(node, "for", seconds)'),

  RandomSleep: `
private Node RandomSleep(Expr from, Expr to) => Sleeping("RandomSleep", node =>
    (TimeAt(node, "from", from), TimeAt(node, "to", to)) is (double least, double most)
        ? least + Draw() * (most - least)
        : null);`,

  LoopInt: loopOver('LoopInt', 'WholeIn'),
  LoopDouble: loopOver('LoopDouble', 'item => AsType(item, "number")'),
  LoopBool: loopOver('LoopBool', 'item => AsType(Trimmed(item), "condition")'),
  LoopString: loopOver('LoopString', 'item => item'),
  SkipUnlessUpdated: onUpdate('SkipUnlessUpdated', 'Skipped'),
  WaitValueUpdate: onUpdate('WaitValueUpdate', 'Running'),

  AlwaysSuccess: like('AlwaysSuccess', '', 'new Node', '_ => Success'),
  AlwaysFailure: like('AlwaysFailure', '', 'new Node', '_ => Failure'),

  Script: `
private Node Script(Expr code) => new Node("Script", _ =>
{
    code.Read();
    return Success;
});`,

  ScriptCondition: like(
    'ScriptCondition',
    'Expr code',
    'new Node',
    '_ => Passes(code) ? Success : Failure',
  ),

  SetBlackboard: `
private Node SetBlackboard(Var key, Expr to) => new Node("SetBlackboard", node =>
{
    var value = to.Read();
    if (value.IsMissing) return Failure;
    Assign(node, key, value);
    return Success;
});`,

  UnsetBlackboard: `
private Node UnsetBlackboard(Var key, bool isOuter = false) => new Node("UnsetBlackboard", _ =>
{
    if (!isOuter) key.Remove();
    return Success;
});`,

  WasEntryUpdated: like(
    'WasEntryUpdated',
    'Var key',
    'new Node',
    'node => SawUpdate(node, key) ? Success : Failure',
  ),

  FailureIf: insteadIf('FailureIf', 'Failure'),
  SuccessIf: insteadIf('SuccessIf', 'Success'),
  SkipIf: insteadIf('SkipIf', 'Skipped'),

  While: `
private Node While(Expr test, Node task) => new Node("While", node =>
{
    if (IsDone(node.Status) || Passes(test)) return TickCarrier(node);
    if (node.Status == Running) HaltCarrier(node);
    node.Status = Idle;
    return Skipped;
}, HaltCarrier, task);`,

  OnSuccess: after('OnSuccess', 'status => status == Success'),
  OnFailure: after('OnFailure', 'status => status == Failure'),
  Post: after('Post', 'IsDone'),

  OnHalted: `
private Node OnHalted(Expr script, Node task) => new Node("OnHalted", TickCarrier, node =>
{
    HaltCarrier(node);
    script.Read();
}, task);`,
};
