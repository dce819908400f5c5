/** The isolated computer on a cluster: {@link dev.successor.kubernetes.KubernetesBrowser}. */
package dev.successor.kubernetes;
