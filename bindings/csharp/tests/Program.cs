// With one argument, the root of graze's source, it runs every test. With two, it runs a leg of the relay.
using System;
using System.Linq;
using Graze.Tests;

if (args.Length == 2) return Relay.Run(args[0], args[1]);
Check.Root = args[0];
var tests = new[] { typeof(WorldTests), typeof(ShapeTests), typeof(MisuseTests) }
    .SelectMany(type => type.GetMethods()).Where(method => method.IsStatic).ToList();
foreach (var test in tests) test.Invoke(null, null);
Console.WriteLine($"{tests.Count} tests, {Check.Failures} failures");
return Check.Failures;
