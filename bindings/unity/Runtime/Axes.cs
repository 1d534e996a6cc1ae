using System;
using UnityEngine;

namespace Crossway
{
    /// <summary>
    /// A site has x east, y north and z up. Unity has x east, y up and z north, and a model faces along its own z.
    /// Swapping two axes changes the hand, so turns change their sign.
    /// </summary>
    public static class Axes
    {
        public static Vector3 PositionOf(in BodyPose pose) => new Vector3((float)pose.X, (float)pose.Z, (float)pose.Y);

        public static Quaternion RotationOf(in BodyPose pose) =>
            About(0, 1, 0, (Math.PI / 2) - pose.Heading) * About(1, 0, 0, -pose.Pitch) * About(0, 0, 1, -pose.Roll);

        public static Vector3 SizeOf(in BodyPose pose) => new Vector3(pose.Width, pose.Height, pose.Length);

        /// <summary>All in Unity's axes. The spin is in radians a second.</summary>
        public static OwnBody BodyAt(Vector3 position, Vector3 forward, Vector3 velocity, Vector3 spin, float length, float width) =>
            new OwnBody
            {
                X = position.x,
                Y = position.z,
                Z = position.y,
                Heading = Math.Atan2(forward.z, forward.x),
                VelocityX = velocity.x,
                VelocityY = velocity.z,
                TurnRate = -spin.y,
                Length = length,
                Width = width,
            };

        private static Quaternion About(float x, float y, float z, double radians)
        {
            float sine = (float)Math.Sin(radians / 2);
            return new Quaternion(x * sine, y * sine, z * sine, (float)Math.Cos(radians / 2));
        }
    }
}
