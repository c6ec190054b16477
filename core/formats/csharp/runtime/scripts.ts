import { LIMITS } from '../../../limits';
import { grouped } from '../../../wording';

/** What translated scripts call. Each does what `core/tasks/script.ts` does, with its errors. */
export const SCRIPT_PARTS = {
  Code: String.raw`
/// <summary>A script: as it was written, and then translated.</summary>
private Expr Code(string source, Func<Value> run) => new Expr("a script", () =>
{
    try
    {
        return run();
    }
    catch (ValueFault fault)
    {
        throw Fault($"In the script \"{Shortened(source, 80)}\", {fault.Message}");
    }
});`,

  Holds: `
/// <summary>Any fraction above 0 is true, but of whole numbers only 1.</summary>
private static bool Holds(Value value)
{
    if (value.IsThing || value.IsText || value.Number < 0 || (value.Kind == Kind.Whole && value.Number > 1))
        throw new ValueFault($"{Shown(value)} is neither true nor false.");
    return value.Number != 0;
}`,

  Bit: `
private static Value Bit(bool truth) => truth ? 1 : 0;`,

  Get: `
private static Value Get(Var key) =>
    key.Value.IsMissing ? throw new ValueFault($"{key.Name} has no value.") : key.Value;`,

  Existing: String.raw`
private static Var Existing(Var key, string written) =>
    key.Exists ? key : throw new ValueFault($"{written} does not exist yet. Make it with \":=\".");`,

  Store: `
/// <summary>An untyped var keeps the kind of value that it has: whole numbers, any numbers, or texts.</summary>
private static Value Store(Var key, Value value)
{
    static ValueFault Refusal(Var key, string kind, Value value) =>
        new ValueFault($"{key.Name} holds {kind}, and cannot be {Shown(value)}.");

    var held = key.Value;
    if (!key.IsUntypedVar || held.IsMissing || (value.IsText && key.TakesAnyText)) value = Converted(key, value);
    else if (held.IsThing || held.IsText)
    {
        if (value.Kind != held.Kind) throw Refusal(key, held.IsText ? "a text" : Shown(held), value);
    }
    else if (held.Kind == Kind.Number || value.IsText) value = NumberIn(value);
    else
    {
        var number = NumberIn(value);
        if (number % 1 != 0 || Math.Abs(number) > ${Number.MAX_SAFE_INTEGER})
            throw Refusal(key, "whole numbers, as its first value had no point", value);
        value = Whole((long)number);
    }
    key.Write(value);
    return key.Value;
}`,

  Update: `
private static Value Update(Var key, string sign, Value value) => Store(key, sign switch
{
    "+=" => Plus(Get(key), value),
    "-=" => Minus(Get(key), value),
    "*=" => Times(Get(key), value),
    _ => Over(Get(key), value),
});`,

  Both: `
private static Value Both(Value a, Value b) => Bit(Holds(a) & Holds(b));`,

  Either: `
private static Value Either(Value a, Value b) => Bit(Holds(a) | Holds(b));`,

  NumberIn: `
private static double NumberIn(Value value)
{
    if (value.Text == "true" || value.Text == "false") return value.Text == "true" ? 1 : 0;
    return AsNumber(value) ?? throw new ValueFault($"{Shown(value)} is not a number.");
}`,

  Operand: String.raw`
private static double Operand(string sign, Value value) => value.IsThing || value.IsText
    ? throw new ValueFault($"\"{sign}\" takes numbers, and not {Shown(value)}.")
    : value.Number;`,

  Negated: `
private static Value Negated(Value value) => -Operand("-", value);`,

  Complement: `
private static Value Complement(Value value) => -1 - Math.Truncate(Operand("~", value));`,

  IsZero: `
private static Value IsZero(Value value) => Bit(Operand("!", value) == 0);`,

  Plus: `
private static Value Plus(Value a, Value b) =>
    a.IsText && b.IsText ? Joined(a, b) : Operand("+", a) + Operand("+", b);`,

  Minus: `
private static Value Minus(Value a, Value b) => Operand("-", a) - Operand("-", b);`,

  Times: `
private static Value Times(Value a, Value b) => Operand("*", a) * Operand("*", b);`,

  Over: `
private static Value Over(Value a, Value b) => Operand("/", a) / Operand("/", b);`,

  Bitwise: String.raw`
private static Value Bitwise(Value left, string sign, Value right)
{
    static BigInteger BitsOf(string sign, double number) => number % 1 == 0
        ? new BigInteger(number)
        : throw new ValueFault($"\"{sign}\" takes whole numbers, and not {Digits(number)}.");

    var (a, b) = (BitsOf(sign, Operand(sign, left)), BitsOf(sign, Operand(sign, right)));
    var bits = sign == "&" ? a & b : sign == "|" ? a | b : a ^ b;
    // A cast of a vast number would cut it off, where reading its digits rounds it.
    var plain = CultureInfo.InvariantCulture;
    return bits >= int.MinValue && bits <= int.MaxValue ? (int)bits : double.Parse(bits.ToString(plain), plain);
}`,

  Joined: `
private static Value Joined(Value left, Value right)
{
    static string TextOf(Value value) =>
        value.Kind == Kind.Number ? SixDecimals(value.Number) : value.Text ?? Digits(value.Number);

    if (left.IsThing || right.IsThing || !(left.IsText || right.IsText))
        throw new ValueFault($"{Shown(left)} and {Shown(right)} cannot be joined as texts.");
    var text = TextOf(left) + TextOf(right);
    if (text.Length <= ${LIMITS.scriptLength}) return text;
    throw new ValueFault("A text has passed the limit of ${grouped(LIMITS.scriptLength)} characters.");
}`,

  SixDecimals: `
private static string SixDecimals(double number)
{
    if (!(Math.Abs(number) < 1e21)) return Digits(number);
    if (number < 0) return "-" + SixDecimals(-number);
    if (number * 128 % 2 != 1) return Math.Abs(number).ToString("F6", CultureInfo.InvariantCulture);
    // It lies just halfway, so its seven decimals end in 25 or 75, and it rounds up.
    var text = number.ToString("F7", CultureInfo.InvariantCulture);
    return text.Substring(0, text.Length - 2) + (char)(text[text.Length - 2] + 1);
}`,

  Compare: `
/// <summary>Each order is the denial of its opposite, which matters for what is not a number.</summary>
private static bool Compare(Value left, string sign, Value right)
{
    var isEquality = sign == "==" || sign == "!=";
    if (isEquality && left.IsThing && right.IsThing) return AreSame(left, right) == (sign == "==");
    var (a, b) = left.IsText && right.IsText
        ? (string.CompareOrdinal(left.Text, right.Text), 0.0)
        : (NumberIn(left), NumberIn(right));
    if (isEquality) return (Math.Abs(a - b) <= Epsilon) == (sign == "==");
    return sign switch { "<" => !(a >= b), ">" => !(a <= b), "<=" => !(a > b), _ => !(a < b) };
}`,

  Kept: `
private static Value Kept(Value value, out Value copy) => copy = value;`,
};
