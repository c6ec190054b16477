// Plays exported trees on a made-up agent, and prints a line a turn. `player.ts` does the same with our engine.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

public record struct Spot(uint Id);

/// <summary>Each answer is hashed from how many came before, so a call out of turn changes all that follow.</summary>
public class Agent : DispatchProxy
{
    static readonly string[] Texts = { "calm", "wary", "2", "1;2", "true", " 0.5 ", "" };
    public readonly List<string> Calls = new();
    public uint State;

    uint Draw(uint count) => ((State = State * 1664525 + 1013904223) >> 16) % count;

    protected override object Invoke(MethodInfo method, object[] given)
    {
        var outputs = given.Where(each => each?.GetType().Name == "Output`1").ToList();
        Calls.Add($"{Player.Plain(method.Name)}({string.Join(",", given.Where(each => !outputs.Contains(each)).Select(Player.Shown))})");
        foreach (var output in outputs)
            if (Draw(2) == 0) output.GetType().GetMethod("Write").Invoke(output, new[] { Answer(output.GetType().GenericTypeArguments[0]) });
        return method.ReturnType == typeof(void) ? null : Answer(method.ReturnType);
    }

    object Answer(Type type)
    {
        if (type.IsEnum) return Enum.Parse(type, new[] { "Running", "Running", "Success", "Success", "Failure" }[Draw(5)]);
        if ((type.IsGenericType || !type.IsValueType) && Draw(5) == 0) return type.IsValueType ? Activator.CreateInstance(type) : null;
        if (type.Name == "Maybe`1") return Activator.CreateInstance(type, new Spot(Draw(3)));
        if (type == typeof(object)) type = new[] { typeof(double), typeof(bool), typeof(string), typeof(Spot) }[Draw(4)];
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type == typeof(double)) return Draw(12) / 2.0 - 1;
        if (type == typeof(bool)) return Draw(2) == 0;
        return type == typeof(string) ? Texts[Draw((uint)Texts.Length)] : new Spot(Draw(3));
    }
}

public static class Player
{
    public static string Plain(string name) => Regex.Replace(name, @"_\d+$|[^A-Za-z0-9]", "").ToLowerInvariant();

    public static string Shown(object value) => value switch
    {
        null or double.NaN => "?",
        double number => BitConverter.DoubleToUInt64Bits(number + 0.0).ToString("x16"),
        bool truth => truth ? "true" : "false",
        string text => "'" + Regex.Replace(text, "[^ -~]", unit => $"<{(int)unit.Value[0]}>") + "'",
        Spot spot => $"#{spot.Id}",
        _ => (bool)Property(value, "HasValue") ? Shown(Property(value, "Value")) : "?",
    };

    static object Property(object owner, string name) => owner?.GetType().GetProperty(name)?.GetValue(owner);

    public static void Main(string[] words)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NumberGroupSeparator) = (",", ".");
        (culture.NumberFormat.NegativeSign, culture.NumberFormat.PositiveInfinitySymbol) = ("~", "lots");
        CultureInfo.CurrentCulture = culture;
        var types = Assembly.LoadFrom(words[0]).GetExportedTypes().Where(type => type.GetMethod("Halt") != null).ToDictionary(type => type.Namespace);
        using var printed = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n" };
        for (string line; (line = Console.ReadLine()) != null; printed.WriteLine())
        {
            var run = line.Split(' ');
            foreach (var turn in Play(types[run[0]], uint.Parse(run[1]), int.Parse(run[2]), int.Parse(run[3]), run[4] == "true"))
                printed.WriteLine(turn);
        }
    }

    static IEnumerable<string> Play(Type type, uint seed, int member, int turns, bool meddles)
    {
        if (type.IsGenericType) type = type.MakeGenericType(type.GetGenericArguments().Select(_ => typeof(Spot)).ToArray());
        var inputs = type.GetConstructors()[0].GetParameters();
        var agent = (Agent)DispatchProxy.Create(inputs[0].ParameterType, typeof(Agent));
        agent.State = seed;
        var given = new List<object> { agent, (long)seed, member };
        if (inputs.Length > 3)
        {
            given.Add(Activator.CreateInstance(inputs[3].ParameterType));
            foreach (var field in inputs[3].ParameterType.GetFields())
                if (meddles) field.SetValue(given[3], (double)field.GetValue(given[3]) + 1);
        }
        var tree = Activator.CreateInstance(type, given.ToArray());
        var vars = Property(tree, "Vars");
        for (var turn = 0; turn < turns; turn++)
        {
            string result;
            agent.Calls.Clear();
            try
            {
                if (meddles && turn % 7 == 6) type.GetMethod("Halt").Invoke(tree, null);
                var time = meddles ? new object[] { turn * 0.7 } : new object[0];
                result = type.GetMethod("Tick", time.Select(each => each.GetType()).ToArray()).Invoke(tree, time).ToString().ToUpperInvariant();
            }
            catch (TargetInvocationException error) when (error.InnerException.GetType().Name == "TreeException")
            {
                result = Shown(Regex.Replace(error.InnerException.Message, meddles ? @"^On turn \d+: " : "^$", ""));
            }
            var held = (vars?.GetType().GetProperties() ?? new PropertyInfo[0])
                .Select(property => $"{Plain(property.Name)}={Shown(property.GetValue(vars))}")
                .Where(entry => !entry.EndsWith("=?", StringComparison.Ordinal))
                .OrderBy(entry => entry, StringComparer.Ordinal);
            yield return $"{result} | {string.Join(" ", agent.Calls)} | {string.Join(" ", held)}";
        }
    }
}
