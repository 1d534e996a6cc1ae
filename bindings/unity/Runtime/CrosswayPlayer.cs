using UnityEngine;

namespace Crossway
{
    /// <summary>Put this on a car of your own, and traffic reacts to it. Its origin is on the ground under its middle.</summary>
    public sealed class CrosswayPlayer : MonoBehaviour
    {
        /// <summary>A move that is faster than this, in metres a second, is taken for a respawn.</summary>
        private const float FastestMove = 140;
        private const float FastestTurn = 20;

        public CrosswayTraffic traffic;
        [Tooltip("Under 64, and another for each player.")]
        public uint id;
        public float length = 4.5f;
        public float width = 1.8f;

        private Vector3? lastPosition;
        private Vector3 lastForward;

        // With the physics, whose bodies move only in its steps.
        private void FixedUpdate()
        {
            if (traffic == null || traffic.World == null) return;
            Vector3 position = traffic.transform.InverseTransformPoint(transform.position);
            Vector3 forward = traffic.transform.InverseTransformDirection(transform.forward);
            Vector3 velocity = (position - (lastPosition ?? position)) / Time.fixedDeltaTime;
            Vector3 spin = Vector3.Cross(lastForward, forward) / Time.fixedDeltaTime;
            if (velocity.magnitude > FastestMove || spin.magnitude > FastestTurn) velocity = spin = default;
            traffic.World.PlaceBody(id, Axes.BodyAt(position, forward, velocity, spin, length, width));
            (lastPosition, lastForward) = (position, forward);
        }

        private void OnDisable()
        {
            (lastPosition, lastForward) = (null, default);
            if (traffic != null) traffic.World?.RemoveBody(id);
        }
    }
}
