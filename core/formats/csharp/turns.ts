import { block } from './syntax';

/* How the exported class plays a turn, which is as `core/worlds/agents/driver.ts` does. */

/** The kinds of root that a team has. */
interface Roots {
  readonly hasTask: boolean;
  readonly hasAction: boolean;
}

export const TURN_FIELDS: readonly string[] = [
  'private readonly TurnState _turn = new TurnState();',
  'private (long turn, double time) _lastTimed = (1, 0);',
  'private bool _isPlaying, _isHaltDue;',
];

const TICKS = `/// <summary>Plays one turn, which comes the vocabulary's length of a turn after the last.</summary>
public Status Tick() => Play(_lastTimed.time + (_turn.Number + 1 - _lastTimed.turn) * TurnMilliseconds);

/// <summary>Plays one turn at the game's time, in seconds. That starts at 0 or later, and never goes back.</summary>
public Status Tick(double seconds)
{
    var now = Math.Round(seconds * 1e6) / 1000;
    if (!(now >= _turn.Now) || double.IsInfinity(now))
        throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "A time must be finite, and cannot go back.");
    _lastTimed = (_turn.Number + 1, now);
    return Play(now);
}`;

const play = (turn: string): string => `private Status Play(double now)
{
    if (_isPlaying) throw new InvalidOperationException("An agent's methods cannot tick its own tree.");
    _turn.Number++;
    (_turn.Now, _isPlaying) = (now, true);
    try
    {
        return ${turn};
    }
    finally
    {
        _isPlaying = false;
        if (_isHaltDue) Halt();
    }
}`;

const PLAY_TASK = `private Status PlayTask()
{
    _turn.Plan.Clear();
    (_turn.Draws, _turn.IsBusy) = (0, false);
    var status = TickOnce();
    // Finishing costs no turn.
    if (_turn.HasEnded && _turn.Plan.Length == 0 && !_turn.IsBusy) status = TickOnce();
    _turn.Plan.CarryOutTurn();
    return status;
}

private Status TickOnce()
{
    BeginTick();
    var status = _task.Tick();
    if (IsDone(status)) _task.Status = Idle;
    return status;
}`;

const PLAY_ACTION = `private Status PlayAction()
{
    if (_turn.Plan.IsOver && !_turn.Decide(_action, _turn.Plan)) return Failure;
    _turn.Plan.CarryOutTurn();
    return _turn.Plan.IsOver ? Success : Running;
}`;

const HALT_HEADING = [
  '/// <summary>',
  '/// Halts whatever is running, and drops the plan. The vars keep their values. If one of the',
  "/// agent's methods calls this, it takes effect once the turn is over.",
  '/// </summary>',
  'public void Halt()',
];

const haltTask = (root: string): string => `_isPlaying = true;
try
{
    BeginTick();
    ${root}.Stop();
    // A task that cleans up may have planned a step.
    _turn.Plan.CarryOutTurn();
}
finally
{
    _isPlaying = _isHaltDue = false;
}`;

export function turnMethods({ hasTask, hasAction }: Roots): string[] {
  const lone = hasTask ? 'PlayTask()' : 'PlayAction()';
  const halting = [
    '_isHaltDue = _isPlaying;',
    'if (_isHaltDue) return;',
    '_turn.Plan.Clear();',
    ...(hasTask ? [haltTask(hasAction ? '_task?' : '_task')] : []),
  ];
  return [
    TICKS,
    block(HALT_HEADING, [halting.join('\n')]),
    play(hasTask && hasAction ? '_task != null ? PlayTask() : PlayAction()' : lone),
    ...(hasTask ? [PLAY_TASK] : []),
    ...(hasAction ? [PLAY_ACTION] : []),
  ];
}
