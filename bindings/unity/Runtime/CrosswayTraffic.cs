using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Crossway
{
    /// <summary>Steps a world with the game's clock, and moves a prefab for each body. Its transform is the site's origin.</summary>
    public sealed class CrosswayTraffic : MonoBehaviour
    {
        [Serializable]
        public struct Look
        {
            public Kind kind;
            [Tooltip("It faces along z, and its origin is on the ground under its middle.")]
            public GameObject prefab;
            [Tooltip("It is 1 m each way, and is stretched to each body's size.")]
            public bool stretch;
        }

        private struct Shown
        {
            public GameObject Copy;
            public PrefabPool Pool;
            public BodyPose Before, After;
            public int Round;
        }

        private const int MostStepsInAFrame = 10;

        [Tooltip("Where Crossway's archive is unpacked, in StreamingAssets.")]
        public string installation = "crossway";
        [Tooltip("In StreamingAssets.")]
        public string scenario = "crossway/share/crossway/examples/crossroads.toml";
        [Tooltip("A kind with no look is not shown. Of several for one kind, each body keeps one.")]
        public Look[] looks = Array.Empty<Look>();
        public float speed = 1;

        private readonly Dictionary<ulong, Shown> shown = new Dictionary<ulong, Shown>();
        private readonly List<ulong> gone = new List<ulong>();
        private readonly Dictionary<Kind, List<(PrefabPool pool, bool stretch)>> pools = new Dictionary<Kind, List<(PrefabPool, bool)>>();
        private double step;
        private double owed;
        private int round;

        /// <summary>Null while this is disabled.</summary>
        public World World { get; private set; }
        /// <summary>After every step: the time to read lights and events.</summary>
        public event Action<World> Stepped;

        private void OnEnable()
        {
            Library.Load(Path.Combine(Application.streamingAssetsPath, installation));
            World = new World(Path.Combine(Application.streamingAssetsPath, scenario));
            if (World.Warnings != "") Debug.LogWarning(World.Warnings);
            step = World.Status.Step;
            owed = 0;
            if (pools.Count > 0) return;
            foreach (Look look in looks)
            {
                if (look.prefab == null) continue;
                if (!pools.ContainsKey(look.kind)) pools[look.kind] = new List<(PrefabPool, bool)>();
                pools[look.kind].Add((new PrefabPool(look.prefab, transform), look.stretch));
            }
        }

        private void OnDisable()
        {
            foreach (Shown body in shown.Values) body.Pool.GiveBack(body.Copy);
            shown.Clear();
            World?.Dispose();
            World = null;
        }

        private void Update()
        {
            if (World == null) return;
            // A game that falls behind gives the time up, instead of falling further behind to make it good.
            owed = Math.Min(owed + (Time.deltaTime * Math.Max(0, speed)), MostStepsInAFrame * step);
            for (; owed >= step; owed -= step)
            {
                World.Step();
                Follow(World.ReadPoses());
                Stepped?.Invoke(World);
            }
            float share = (float)(owed / step);
            foreach (Shown body in shown.Values)
            {
                Transform place = body.Copy.transform;
                place.localPosition = Vector3.Lerp(Axes.PositionOf(body.Before), Axes.PositionOf(body.After), share);
                place.localRotation = Quaternion.Slerp(Axes.RotationOf(body.Before), Axes.RotationOf(body.After), share);
            }
        }

        private void Follow(ReadOnlySpan<BodyPose> poses)
        {
            round++;
            foreach (BodyPose pose in poses)
            {
                if (!shown.TryGetValue(pose.Id, out Shown body) && !TryShow(pose, out body)) continue;
                (body.Before, body.After, body.Round) = (body.After, pose, round);
                shown[pose.Id] = body;
            }
            gone.Clear();
            foreach (KeyValuePair<ulong, Shown> each in shown)
            {
                if (each.Value.Round == round) continue;
                each.Value.Pool.GiveBack(each.Value.Copy);
                gone.Add(each.Key);
            }
            foreach (ulong id in gone) shown.Remove(id);
        }

        private bool TryShow(in BodyPose pose, out Shown body)
        {
            body = default;
            if (!pools.TryGetValue(pose.Kind, out var choices)) return false;
            var (pool, stretch) = choices[(int)(pose.Id % (ulong)choices.Count)];
            body = new Shown { Copy = pool.Take(), Pool = pool, After = pose };
            if (stretch) body.Copy.transform.localScale = Axes.SizeOf(pose);
            return true;
        }
    }
}
