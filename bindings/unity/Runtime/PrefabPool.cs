using System.Collections.Generic;
using UnityEngine;

namespace Crossway
{
    /// <summary>Copies of one prefab, which are hidden and used again, and never destroyed.</summary>
    internal sealed class PrefabPool
    {
        private readonly Stack<GameObject> spare = new Stack<GameObject>();
        private readonly GameObject prefab;
        private readonly Transform parent;

        public PrefabPool(GameObject prefab, Transform parent) => (this.prefab, this.parent) = (prefab, parent);

        public GameObject Take()
        {
            GameObject copy = spare.Count > 0 ? spare.Pop() : Object.Instantiate(prefab, parent);
            copy.SetActive(true);
            return copy;
        }

        public void GiveBack(GameObject copy)
        {
            copy.SetActive(false);
            spare.Push(copy);
        }
    }
}
