// Stand-ins for as much of Unity and Godot as the manual's snippets use.
#nullable disable
#pragma warning disable CS0660, CS0661, CS1591
using System;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x;
        public bool Equals(Vector3 other) => x == other.x;
        public static float Distance(Vector3 a, Vector3 b) => Math.Abs(a.x - b.x);
    }

    public class Transform
    {
        public Vector3 position;
        public object gameObject;
    }

    public class MonoBehaviour
    {
        public Transform transform = new Transform();
        public static void Destroy(object target) { }
    }

    public static class Time
    {
        public static double fixedTimeAsDouble;
    }
}

namespace UnityEngine.AI
{
    public class NavMeshAgent
    {
        public Vector3 destination;
        public void SetDestination(Vector3 target) => destination = target;
    }
}

namespace Godot
{
    public struct Vector2 : IEquatable<Vector2>
    {
        public float X, Y;
        public Vector2(float x, float y) => (X, Y) = (x, y);
        public bool Equals(Vector2 other) => X == other.X && Y == other.Y;
        public static bool operator ==(Vector2 a, Vector2 b) => a.Equals(b);
        public static bool operator !=(Vector2 a, Vector2 b) => !a.Equals(b);
        public float DistanceTo(Vector2 to) => MathF.Sqrt((to.X - X) * (to.X - X) + (to.Y - Y) * (to.Y - Y));

        public Vector2 MoveToward(Vector2 to, float delta)
        {
            var share = delta / DistanceTo(to);
            return share >= 1 ? to : new Vector2(X + share * (to.X - X), Y + share * (to.Y - Y));
        }
    }

    public class Node
    {
        public virtual void _Ready() { }
        public virtual void _PhysicsProcess(double delta) { }
        public virtual void _ExitTree() { }
    }

    public class Node2D : Node
    {
        public Vector2 Position { get; set; }
    }

    public class ExportAttribute : Attribute { }

    public static class GD
    {
        public static int Prints;
        public static void Print(string text) => Prints++;
    }
}
