using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Crossway
{
    public static class Library
    {
        /// <summary>Loads libcrossway from an unpacked archive, once, before any world is made.</summary>
        public static void Load(string installation)
        {
            const int bindNow = 2;
            string file = Path.GetFullPath(Path.Combine(installation, "lib", "libcrossway.so"));
            if (Native.dlopen(file, bindNow) == IntPtr.Zero)
                throw new CrosswayException(Result.Unavailable, $"{file} could not be loaded\n  fix: unpack Crossway's archive as {installation}");
        }
    }

    internal static class Native
    {
        private const string Name = "libcrossway.so";
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            public double Step, Duration, DemandScale;
            public long Seed;
            public IntPtr Overrides;
            public uint OverrideCount;
            public int Threads;
        }

        [DllImport("libdl.so.2")] internal static extern IntPtr dlopen([MarshalAs(Utf8)] string file, int flags);

        [DllImport(Name)] internal static extern IntPtr cw_last_error();
        [DllImport(Name)] internal static extern Options cw_default_options();
        [DllImport(Name)] internal static extern Result cw_load([MarshalAs(Utf8)] string path, in Options options, out ulong world);
        [DllImport(Name)] internal static extern Result cw_destroy(ulong world);
        [DllImport(Name)] internal static extern Result cw_step(ulong world, ulong ticks);
        [DllImport(Name)] internal static extern Result cw_status(ulong world, out Status status);
        [DllImport(Name)] internal static extern Result cw_state_hash(ulong world, out ulong hash);
        [DllImport(Name)] internal static extern Result cw_read_poses(ulong world, [Out] BodyPose[] poses, nuint capacity, out nuint count);
        [DllImport(Name)] internal static extern Result cw_read_lights(ulong world, [Out] SignalLight[] lights, nuint capacity, out nuint count);
        [DllImport(Name)] internal static extern Result cw_take_events(ulong world, [Out] TrafficEvent[] events, nuint capacity, out nuint count);
        [DllImport(Name)] internal static extern Result cw_text(ulong world, int which, out IntPtr text);
        [DllImport(Name)] internal static extern Result cw_name(ulong world, int what, ulong id, out IntPtr name);
        [DllImport(Name)] internal static extern Result cw_set_demand(ulong world, double scale);
        [DllImport(Name)] internal static extern Result cw_hold_phase(ulong world, uint signal, uint phase);
        [DllImport(Name)] internal static extern Result cw_resume_signal(ulong world, uint signal);
        [DllImport(Name)] internal static extern Result cw_command(ulong world, [MarshalAs(Utf8)] string message);
        [DllImport(Name)] internal static extern Result cw_place_body(ulong world, uint id, in OwnBody body);
        [DllImport(Name)] internal static extern Result cw_remove_body(ulong world, uint id);
        [DllImport(Name)] internal static extern Result cw_save(ulong world, out IntPtr bytes, out nuint size);
        [DllImport(Name)] internal static extern Result cw_restore(ulong world, byte[] bytes, nuint size);
        [DllImport(Name)] internal static extern Result cw_view(ulong world, ushort port, double speed, out IntPtr address);
    }
}
