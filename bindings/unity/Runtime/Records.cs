// The structs and enums of crossway.h, which says what each field means.

using System;
using System.Runtime.InteropServices;

namespace Crossway
{
    public enum Result { Ok, BadInput, BadArgument, BadHandle, Refused, Unavailable, Failed }

    public enum Kind : ushort { Car, Van, Bus, Truck, Motorcycle, Bike, Ebike, Scooter, Pedestrian, RigidCar }

    [Flags]
    public enum PoseFlags : ushort { None = 0, Braking = 1, IndicatesLeft = 2, IndicatesRight = 4, Waiting = 8 }

    public enum Aspect : uint { Red, RedYellow, Yellow, Green, Permitted, StopThenGo, Flashing, Dark, Advance }

    public enum EventKind : uint { CrossedStopLine, PassedJunction, Removed, CrossedOnFoot, Contact }

    [StructLayout(LayoutKind.Sequential)]
    public struct Status
    {
        public double Time, Step;
        public ulong Tick, Requested, WaitingToEnter, Running, Arrived, Removed, Walking, EventsDropped;
        public uint Finished, Signals;
    }

    /// <summary>In the site's axes. <see cref="Axes"/> turns it into Unity's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyPose
    {
        public ulong Id;
        public double X, Y, Z;
        public float Heading, Pitch, Roll, Speed, Length, Width, Height;
        public Kind Kind;
        public PoseFlags Flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct SignalLight
    {
        public uint Signal, Group;
        public Aspect Aspect;
        public float Countdown, Queue;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct TrafficEvent
    {
        public double Time, Value;
        public ulong Body;
        public EventKind Kind;
        public uint Place;
    }

    /// <summary>A body that the game moves, in the site's axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct OwnBody
    {
        public double X, Y, Z, Heading, VelocityX, VelocityY, TurnRate, Length, Width;
    }

    public sealed class CrosswayException : Exception
    {
        public CrosswayException(Result result, string message) : base(message) => Result = result;

        public Result Result { get; }
    }
}
