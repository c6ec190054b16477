import { UNTYPED } from '../../../language/vocabulary/vocabulary';

/** Values and vars, as `core/tasks/values.ts` and `blackboard.ts` have them. */
export const VALUE_PARTS = {
  Kind: `
private enum Kind { Missing, Number, Whole, Truth, Text, Thing }`,

  Value: `
/// <summary>Any value of the tree language. The default is missing.</summary>
private readonly struct Value
{
    public readonly Kind Kind;
    public readonly double Number;
    /// <summary>A text, or the digits of a whole number that a double cannot hold.</summary>
    public readonly string Text;
    public readonly Thing Thing;

    public Value(Kind kind, double number = 0, string text = null, Thing thing = null) =>
        (Kind, Number, Text, Thing) = (kind, number, text, thing);

    public bool IsMissing => Kind == Kind.Missing;
    public bool IsText => Kind == Kind.Text;
    public bool IsThing => Kind == Kind.Thing;
    public bool IsTrue => Kind == Kind.Truth && Number != 0;

    public static implicit operator Value(double number) => new Value(Kind.Number, number);
    public static implicit operator Value(bool truth) => new Value(Kind.Truth, truth ? 1 : 0);
    public static implicit operator Value(string text) =>
        text == null ? default : new Value(Kind.Text, text: text);
}`,

  Thing: `
/// <summary>A value of one of the game's own types. Its holder is reused, so no struct is boxed.</summary>
private abstract class Thing
{
    public string TypeName { get; set; }
    public abstract object Boxed { get; }
    /// <summary>An object that the game gave as an untyped value passes for one of any of its types.</summary>
    public bool Fits(string type) => TypeName == type || TypeName == "${UNTYPED}" || type == "${UNTYPED}";
    public abstract bool IsSame(Thing other);
    public abstract void CopyTo(ValueCell cell);
}

private sealed class Thing<T> : Thing
{
    public T Item { get; set; }
    public override object Boxed => Item;
    public override void CopyTo(ValueCell cell) => cell.PutThing<T>(TypeName, Item);
    public override bool IsSame(Thing other) => Fits(other.TypeName) &&
        (other is Thing<T> alike ? EqualityComparer<T>.Default.Equals(Item, alike.Item) : Equals(Item, other.Boxed));
}`,

  ValueCell: `
/// <summary>A place that keeps its own copy of a value.</summary>
private sealed class ValueCell
{
    private readonly List<Thing> _holders = new List<Thing>(0);

    public Value Value { get; private set; }

    public Value Put(Value value)
    {
        if (value.IsThing) value.Thing.CopyTo(this);
        else Value = value;
        return Value;
    }

    public Value PutThing<T>(string type, Maybe<T> item)
    {
        if (!item.HasValue) return Value = default;
        Thing<T> holder = null;
        foreach (var each in _holders) holder ??= each as Thing<T>;
        if (holder == null) _holders.Add(holder = new Thing<T>());
        (holder.TypeName, holder.Item) = (type, item.Value);
        return Value = new Value(Kind.Thing, thing: holder);
    }
}`,

  Expr: `
/// <summary>A node that gives a value or a condition.</summary>
private class Expr
{
    public Expr(string name, Func<Value> read) => (Name, Read) = (name, read);

    public string Name { get; }
    public Func<Value> Read { get; protected set; }
    /// <summary>Whether it names an untyped var, which a task needs to have a value.</summary>
    public bool IsUntypedVar { get; set; }

    public static implicit operator Expr(double number) => new Expr("a number", () => number);
    public static implicit operator Expr(bool truth) => new Expr(truth ? "true" : "false", () => truth);
    public static implicit operator Expr(string text) => new Expr("a text", () => text);
}`,

  Var: `
/// <summary>One var of one agent. Each SubTree that does not share it has another.</summary>
private sealed class Var : Expr
{
    private readonly ValueCell _cell = new ValueCell();
    private readonly bool _isDeclared;

    public Var(string name, string type, Value first = default, bool isDeclared = true) : base(name, null)
    {
        (TypeName, _isDeclared, IsUntypedVar) = (type, isDeclared, type == "${UNTYPED}");
        (Exists, TakesAnyText) = (isDeclared, first.IsText);
        Read = () => Reread(Value, type);
        if (!first.IsMissing) Write(first);
    }

    public string TypeName { get; }
    public Value Value => _cell.Value;
    /// <summary>How often it has been written, which is how a task tells that it was updated.</summary>
    public long Version { get; private set; }
    public bool Exists { get; private set; }
    public bool TakesAnyText { get; private set; }

    public void Write(Value value)
    {
        _cell.Put(value);
        Version++;
        Exists = true;
    }

    public void Remove()
    {
        _cell.Put(default);
        (Version, Exists, TakesAnyText) = (0, _isDeclared, false);
    }
}`,

  Alias: `
/// <summary>A var of an outer blackboard, under the name and type that it has in a SubTree.</summary>
private static Expr Alias(string name, string type, Var outer) =>
    new Expr(name, () => Reread(outer.Value, type)) { IsUntypedVar = type == "${UNTYPED}" };`,

  As: `
/// <summary>Takes an untyped value for what its slot wants.</summary>
private static Expr As(string type, Expr untyped)
{
    var cell = new ValueCell();
    return new Expr(untyped.Name, () =>
    {
        var value = cell.Put(Reread(untyped.Read(), type));
        if (value.IsThing) value.Thing.TypeName = type;
        return value;
    });
}`,

  Missing: `
private static Expr Missing() => new Expr("missing", () => default);`,

  Param: `
private static Expr Param(string name, Func<double> read) => new Expr(name, () => OfNumber(read()));`,

  Whole: `
private static Value Whole(double number, string digits = null) => new Value(Kind.Whole, number, digits);`,

  OfNumber: `
private static Value OfNumber(double? number) =>
    number is double known && !double.IsNaN(known) ? known : default(Value);`,

  OfTruth: `
private static Value OfTruth(bool? truth) => truth is bool known ? known : default(Value);`,

  OfObject: `
private static Value OfObject(object item, ValueCell cell) => item switch
{
    null => default(Value),
    string text => text,
    bool truth => truth,
    double or float or int or long or short or byte or uint or ulong or ushort or sbyte or decimal =>
        OfNumber(Convert.ToDouble(item, CultureInfo.InvariantCulture)),
    _ => cell.PutThing("${UNTYPED}", new Maybe<object>(item)),
};`,

  ToObject: `
private static object ToObject(Value value) => value.Kind switch
{
    Kind.Number or Kind.Whole => value.Number,
    Kind.Truth => value.IsTrue,
    Kind.Thing => value.Thing.Boxed,
    _ => value.Text,
};`,

  ToThing: `
private static Maybe<T> ToThing<T>(Value value) =>
    value.IsThing ? new Maybe<T>(value.Thing is Thing<T> own ? own.Item : (T)value.Thing.Boxed) : default;`,

  Reread: `
/// <summary>A value as a slot of some type sees it. What is not a number is a missing one.</summary>
private static Value Reread(Value value, string type) =>
    type == "number" ? OfNumber(AsNumber(value)) : AsType(value, type);`,

  AsType: `
private static Value AsType(Value value, string type)
{
    if (type == "${UNTYPED}" || value.IsMissing) return value;
    if (type == "number") return AsNumber(value) is double number ? number : default(Value);
    if (type == "condition") return OfTruth(AsTruth(value));
    if (type == "text") return value.IsThing ? null : Spelt(value);
    return value.IsThing && value.Thing.Fits(type) ? value : default;
}`,

  AsNumber: `
private static double? AsNumber(Value value)
{
    if (value.IsMissing || value.IsThing) return null;
    if (!value.IsText) return value.Number;
    var word = Trimmed(value.Text);
    foreach (var letter in word)
        if ("0123456789+-.eE".IndexOf(letter) < 0) return null;
    if (!double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)) return null;
    return number;
}`,

  AsTruth: `
private static bool? AsTruth(Value value)
{
    if (value.IsMissing || value.IsThing) return null;
    if (!value.IsText) return value.Number != 0 && !double.IsNaN(value.Number);
    if (value.Text == "1" || value.Text.Equals("true", StringComparison.OrdinalIgnoreCase)) return true;
    if (value.Text == "0" || value.Text.Equals("false", StringComparison.OrdinalIgnoreCase)) return false;
    return null;
}`,

  Trimmed: String.raw`
private static string Trimmed(string text)
{
    static bool IsSpace(char letter) => letter == '\uFEFF' || (letter != '\u0085' && char.IsWhiteSpace(letter));
    var (start, end) = (0, text.Length);
    while (start < end && IsSpace(text[start])) start++;
    while (start < end && IsSpace(text[end - 1])) end--;
    return text.Substring(start, end - start);
}`,

  Spelt: `
private static string Spelt(Value value) =>
    value.Text ?? (value.Kind == Kind.Truth ? (value.IsTrue ? "true" : "false") : Digits(value.Number));`,

  Digits: `
/// <summary>The fewest digits that give the number back, laid out as Espalier does.</summary>
private static string Digits(double number)
{
    var plain = CultureInfo.InvariantCulture;
    if (number == 0) return "0";
    if (double.IsNaN(number) || double.IsInfinity(number)) return number.ToString(plain);
    if (number < 0) return "-" + Digits(-number);
    var text = "";
    for (var places = 0; places <= 16; places++)
    {
        text = number.ToString("E" + places.ToString(plain), plain);
        if (double.TryParse(text, NumberStyles.Float, plain, out var back) && back == number) break;
    }
    var halves = text.Split('E');
    var (digits, power) = (halves[0].Replace(".", ""), int.Parse(halves[1], plain));
    if (power < -6 || power > 20) return halves[0] + (power < 0 ? "e" : "e+") + power.ToString(plain);
    if (power < 0) return "0." + new string('0', -power - 1) + digits;
    return digits.Length > power + 1 ? digits.Insert(power + 1, ".") : digits.PadRight(power + 1, '0');
}`,

  Shown: String.raw`
/// <summary>A value as a message shows it.</summary>
private static string Shown(Value value)
{
    if (value.IsThing) return WithArticle(value.Thing.TypeName);
    return value.IsText ? "'" + Shortened(value.Text, 40) + "'" : Spelt(value);
}`,

  Shortened: String.raw`
private static string Shortened(string text, int length) =>
    text.Length > length ? text.Substring(0, length - 1) + "\u2026" : text;`,

  WithArticle: `
private static string WithArticle(string noun) => ("aeiouAEIOU".IndexOf(noun[0]) < 0 ? "a " : "an ") + noun;`,

  Epsilon: `
/// <summary>Scripts and switches take two numbers as equal if they are this close.</summary>
private const double Epsilon = 1.0 / (1 << 23);`,

  AreSame: `
private static bool AreSame(Value a, Value b) =>
    a.Kind == b.Kind && (a.IsThing ? a.Thing.IsSame(b.Thing) : a.Number == b.Number && a.Text == b.Text);`,

  AreAlike: `
/// <summary>Untyped values are also equal by the numbers that they spell.</summary>
private static bool AreAlike(Value a, Value b) =>
    AreSame(a, b) || Math.Abs((AsNumber(a) ?? double.NaN) - (AsNumber(b) ?? double.NaN)) <= Epsilon;`,

  ValueFault: `
/// <summary>A value cannot be used as it was asked to be. Whoever knows the node adds that.</summary>
private sealed class ValueFault : Exception
{
    public ValueFault(string message) : base(message) { }
}`,

  Converted: `
private static Value Converted(Var key, Value value)
{
    var typed = AsType(value, key.TypeName);
    if (!typed.IsMissing) return typed;
    throw new ValueFault($"{key.Name} holds {WithArticle(key.TypeName)}, and cannot be {Shown(value)}.");
}`,
};
