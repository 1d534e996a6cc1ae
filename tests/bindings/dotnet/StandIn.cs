// As much of Unity's interface as the package uses, so that it compiles and runs without Unity. No transform has a parent's offset.

using System;
using System.Collections.Generic;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public float magnitude => ((N.Vector3)this).Length();
        public static implicit operator N.Vector3(Vector3 a) => new N.Vector3(a.x, a.y, a.z);
        public static implicit operator Vector3(N.Vector3 a) => new Vector3(a.X, a.Y, a.Z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => N.Vector3.Subtract(a, b);
        public static Vector3 operator /(Vector3 a, float b) => N.Vector3.Divide(a, b);
        public static Vector3 Cross(Vector3 a, Vector3 b) => N.Vector3.Cross(a, b);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float share) => N.Vector3.Lerp(a, b, share);
    }

    public struct Quaternion
    {
        private N.Quaternion value;
        public Quaternion(float x, float y, float z, float w) => value = new N.Quaternion(x, y, z, w);
        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion { value = a.value * b.value };
        public static Vector3 operator *(Quaternion a, Vector3 b) => N.Vector3.Transform(b, a.value);
        public static Quaternion Slerp(Quaternion a, Quaternion b, float share) => new Quaternion { value = N.Quaternion.Slerp(a.value, b.value, share) };
    }

    public class Transform
    {
        public Vector3 localPosition, localScale;
        public Quaternion localRotation = new Quaternion(0, 0, 0, 1);
        public Vector3 position => localPosition;
        public Vector3 forward => localRotation * new Vector3(0, 0, 1);
        public Vector3 InverseTransformPoint(Vector3 point) => point;
        public Vector3 InverseTransformDirection(Vector3 direction) => direction;
    }

    public class Object
    {
        public static readonly List<GameObject> Instances = new List<GameObject>();

        public static GameObject Instantiate(GameObject prefab, Transform parent)
        {
            Instances.Add(new GameObject());
            return Instances[^1];
        }
    }

    public class GameObject : Object
    {
        public Transform transform { get; } = new Transform();
        public bool activeSelf { get; private set; }
        public void SetActive(bool active) => activeSelf = active;
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new Transform();
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public static class Time
    {
        public static float deltaTime = 0.05f, fixedDeltaTime = 0.05f;
    }

    public static class Application
    {
        public static string streamingAssetsPath;
    }

    public static class Debug
    {
        public static void LogWarning(string text) => Console.Error.WriteLine(text);
    }
}
