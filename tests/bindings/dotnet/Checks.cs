using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Crossway;
using UnityEngine;

internal static class Checks
{
    private static readonly Vector3 Forward = new Vector3(0, 0, 1), Right = new Vector3(1, 0, 0);
    private static string crossroads;

    private static void Main(string[] args)
    {
        Application.streamingAssetsPath = args[0];
        crossroads = Path.Combine(args[0], "share/crossway/examples/crossroads.toml");
        Expect(Refusal(() => Library.Load("absent")).Result == Result.Unavailable, "a missing library is reported");
        Library.Load(args[0]);
        Binding();
        Conversion();
        Components();
        Console.WriteLine("All passed");
    }

    private static void Binding()
    {
        int[] sizes = { Marshal.SizeOf<BodyPose>(), Marshal.SizeOf<SignalLight>(), Marshal.SizeOf<TrafficEvent>(), Marshal.SizeOf<Status>(), Marshal.SizeOf<OwnBody>() };
        Expect(sizes.SequenceEqual(new[] { 64, 20, 32, 88, 72 }), "the structs have the header's sizes");
        Expect(Refusal(() => new World("没有.toml")).Message.Contains("没有.toml"), "text passes both ways");

        using var world = new World(crossroads, step: 0.5, seed: 4, overrides: new[] { "name=十字路口" });
        Expect(world.SiteJson.Contains("十字路口") && world.Status.Step == 0.5, "options arrive");
        world.HoldPhase(0, 1);
        world.Step(240);
        BodyPose[] poses = world.ReadPoses().ToArray();
        Expect((ulong)poses.Length == world.Status.Running + world.Status.Walking, "every body has a pose");
        Expect(poses.Any(pose => pose.Kind == Kind.Car && pose.Length == 4.5f && world.NameOfBody(pose.Id) != ""), "a car is there");
        Expect(world.ReadLights().ToArray().Any(light => light.Aspect == Aspect.Red && light.Queue > 10), "a queue waits at red");
        Expect(world.TakeEvents().Length > 0 && world.TakeEvents().Length == 0, "events come once");

        (byte[] snapshot, ulong hash) = (world.Save(), world.StateHash);
        world.Command("{\"type\": \"demand\", \"scale\": 2}");
        world.Step();
        world.Restore(snapshot);
        Expect(world.StateHash == hash, "a snapshot restores");
        Expect(Refusal(() => world.HoldPhase(0, 9)).Result == Result.Refused, "a wrong phase is refused");
        world.Dispose();
        Expect(Refusal(() => world.Step()).Result == Result.BadHandle, "a disposed world is an error");
    }

    private static void Conversion()
    {
        Expect(IsNear(Axes.PositionOf(new BodyPose { X = 1, Y = 2, Z = 3 }), new Vector3(1, 3, 2)), "north is z, and up is y");
        foreach (float heading in new[] { 0, 0.7f, 2, -2.5f })
        {
            var pose = new BodyPose { Heading = heading, Pitch = 0.2f };
            var nose = new Vector3(MathF.Cos(heading) * MathF.Cos(0.2f), MathF.Sin(0.2f), MathF.Sin(heading) * MathF.Cos(0.2f));
            Expect(IsNear(Axes.RotationOf(pose) * Forward, nose), "the nose points along the heading, and up the slope");
            Expect(IsNear(Axes.RotationOf(pose) * Right, new Vector3(MathF.Sin(heading), 0, -MathF.Cos(heading))), "nothing is mirrored");
            Expect(Math.Abs((Axes.RotationOf(new BodyPose { Heading = heading, Roll = 0.3f }) * Right).y + MathF.Sin(0.3f)) < 1e-5, "left side up");
            Vector3 turned = Axes.RotationOf(new BodyPose { Heading = heading + 0.01f }) * Forward;
            OwnBody body = Axes.BodyAt(new Vector3(1, 3, 2), nose, new Vector3(4, 0, 5), Vector3.Cross(nose, turned), 4, 2);
            Expect((body.X, body.Y, body.Z, body.VelocityX, body.VelocityY) == (1, 2, 3, 4, 5), "a body's place goes back");
            Expect(Math.Abs(body.Heading - heading) < 1e-5 && body.TurnRate > 0, "and so do its heading and a turn to the left");
        }
    }

    private static void Components()
    {
        var look = new CrosswayTraffic.Look { kind = Kind.Car, prefab = new GameObject(), stretch = true };
        var traffic = new CrosswayTraffic { installation = "", scenario = crossroads, looks = new[] { look } };
        Send(traffic, "OnEnable");
        BodyPose[] Cars() => traffic.World.ReadPoses().ToArray().Where(pose => pose.Kind == Kind.Car).ToArray();
        GameObject[] Shown() => UnityEngine.Object.Instances.Where(each => each.activeSelf).ToArray();
        for (int frame = 0; frame < 12000; frame++) Send(traffic, "Update");
        Expect(Math.Abs(traffic.World.Status.Time - 600) < 0.2, "it keeps the game's time");
        Expect(Shown().Length == Cars().Length && Cars().Length > 3, "each car has a copy");
        Expect(Cars().All(car => Shown().Any(copy => (copy.transform.position - Axes.PositionOf(car)).magnitude <= (0.1 * car.Speed) + 0.2)), "within a step of it");
        Expect(Shown().All(copy => IsNear(copy.transform.localScale, new Vector3(1.8f, 1.5f, 4.5f))), "at its size");
        Expect((ulong)UnityEngine.Object.Instances.Count < traffic.World.Status.Arrived / 2, "copies are used again");

        var player = new CrosswayPlayer { traffic = traffic, length = 14, width = 14 };
        ulong ArrivalsIn(int frames)
        {
            ulong before = traffic.World.Status.Arrived;
            for (int frame = 0; frame < frames; frame++) Send(traffic, "Update");
            return traffic.World.Status.Arrived - before;
        }
        Send(player, "FixedUpdate");
        ArrivalsIn(1200);
        Expect(ArrivalsIn(2400) == 0, "a player who fills the junction stops its traffic");
        Send(player, "OnDisable");
        Expect(ArrivalsIn(2400) > 20, "until it leaves");
        Send(traffic, "OnDisable");
        Expect(Shown().Length == 0 && traffic.World == null, "nothing is left");
    }

    private static void Send(MonoBehaviour target, string message) =>
        target.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(target, null);

    private static bool IsNear(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-4;

    private static CrosswayException Refusal(Action action)
    {
        try { action(); }
        catch (CrosswayException refusal) { return refusal; }
        throw new Exception("It was not refused");
    }

    private static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception($"Not so: {what}");
    }
}
