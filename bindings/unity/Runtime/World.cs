using System;
using System.Runtime.InteropServices;
using static Crossway.Native;

namespace Crossway
{
    /// <summary>A running scenario. crossway.h documents each call. It needs nothing of Unity.</summary>
    public sealed class World : IDisposable
    {
        private delegate Result Reader<Item>(ulong world, Item[] items, nuint capacity, out nuint count);

        private static readonly Reader<BodyPose> PoseReader = cw_read_poses;
        private static readonly Reader<SignalLight> LightReader = cw_read_lights;
        private static readonly Reader<TrafficEvent> EventReader = cw_take_events;

        private readonly ulong handle;
        private BodyPose[] poses = Array.Empty<BodyPose>();
        private SignalLight[] lights = Array.Empty<SignalLight>();
        private TrafficEvent[] events = Array.Empty<TrafficEvent>();

        /// <summary>-1 leaves the scenario's own. Each override is "KEY=VALUE", as for --set.</summary>
        public World(string path, double step = -1, long seed = -1, int threads = -1, string[] overrides = null)
        {
            IntPtr[] texts = Array.ConvertAll(overrides ?? Array.Empty<string>(), Marshal.StringToCoTaskMemUTF8);
            GCHandle pinned = GCHandle.Alloc(texts, GCHandleType.Pinned);
            try
            {
                Options options = cw_default_options();
                (options.Step, options.Seed, options.Threads) = (step, seed, threads);
                (options.Overrides, options.OverrideCount) = (pinned.AddrOfPinnedObject(), (uint)texts.Length);
                Check(cw_load(path, options, out handle));
            }
            finally
            {
                pinned.Free();
                Array.ForEach(texts, Marshal.FreeCoTaskMem);
            }
        }

        ~World()
        {
            if (handle != 0) cw_destroy(handle);
        }

        public void Dispose()
        {
            cw_destroy(handle);
            GC.SuppressFinalize(this);
        }

        public Status Status => Checked(cw_status(handle, out Status status), status);
        public ulong StateHash => Checked(cw_state_hash(handle, out ulong hash), hash);
        public string SiteJson => Text(cw_text(handle, 0, out IntPtr text), text);
        public string SummaryJson => Text(cw_text(handle, 1, out IntPtr text), text);
        public string Warnings => Text(cw_text(handle, 2, out IntPtr text), text);

        public void Step(ulong ticks = 1) => Check(cw_step(handle, ticks));

        // Each of these reuses its memory, so what it gives lasts until it is called again.
        public ReadOnlySpan<BodyPose> ReadPoses() => Read(PoseReader, ref poses);
        public ReadOnlySpan<SignalLight> ReadLights() => Read(LightReader, ref lights);
        public ReadOnlySpan<TrafficEvent> TakeEvents() => Read(EventReader, ref events);

        public string NameOfBody(ulong id) => Text(cw_name(handle, 0, id, out IntPtr name), name);
        public string NameOfTrack(uint place) => Text(cw_name(handle, 1, place, out IntPtr name), name);
        public string NameOfCrossing(uint place) => Text(cw_name(handle, 2, place, out IntPtr name), name);

        public void SetDemand(double scale) => Check(cw_set_demand(handle, scale));
        public void HoldPhase(uint signal, uint phase) => Check(cw_hold_phase(handle, signal, phase));
        public void ResumeSignal(uint signal) => Check(cw_resume_signal(handle, signal));
        public void Command(string json) => Check(cw_command(handle, json));
        public void PlaceBody(uint id, in OwnBody body) => Check(cw_place_body(handle, id, body));
        public void RemoveBody(uint id) => Check(cw_remove_body(handle, id));

        public byte[] Save()
        {
            Check(cw_save(handle, out IntPtr bytes, out nuint size));
            var snapshot = new byte[size];
            Marshal.Copy(bytes, snapshot, 0, snapshot.Length);
            return snapshot;
        }

        public void Restore(byte[] snapshot) => Check(cw_restore(handle, snapshot, (nuint)snapshot.Length));

        /// <summary>Serves Crossway's own viewer, and gives its address.</summary>
        public string View(ushort port = 0) => Text(cw_view(handle, port, 0, out IntPtr address), address);

        private ReadOnlySpan<Item> Read<Item>(Reader<Item> reader, ref Item[] items)
        {
            Check(reader(handle, null, 0, out nuint count));
            if ((int)count > items.Length) items = new Item[2 * count];
            Check(reader(handle, items, (nuint)items.Length, out count));
            return items.AsSpan(0, Math.Min((int)count, items.Length));
        }

        private static string Text(Result result, IntPtr text) => Marshal.PtrToStringUTF8(Checked(result, text));

        private static Value Checked<Value>(Result result, Value value)
        {
            Check(result);
            return value;
        }

        private static void Check(Result result)
        {
            if (result != Result.Ok) throw new CrosswayException(result, Marshal.PtrToStringUTF8(cw_last_error()));
        }
    }
}
