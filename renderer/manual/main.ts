import '@fontsource-variable/inter';
import { mount } from 'svelte';
import Manual from './Manual.svelte';
import '../styles.css';

mount(Manual, { target: document.body });
