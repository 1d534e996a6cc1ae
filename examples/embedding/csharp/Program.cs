using System;
using Crossway;

Library.Load(args[0]);
using var world = new World(args[1]);
world.Step(600);
Console.WriteLine($"{world.ReadPoses().Length} bodies, state_hash {world.StateHash:x16}");
